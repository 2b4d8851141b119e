import type { Manifest } from '../../kubernetes/manifest.js';
import { lastingName, slug, withoutChart } from './names.js';

/** Gives each object a file of its own, such as `web-deployment.yaml`, whatever its name holds. */
export class FileNames {
  private readonly uses = new Map<string, number>();

  constructor(
    private readonly chart: string,
    private readonly byNamespace: boolean,
  ) {}

  template(manifest: Manifest): string {
    const folder = this.byNamespace && manifest.namespace ? `${slug(manifest.namespace, 63) || 'other'}/` : '';
    const [name, kind] = [slug(withoutChart(lastingName(manifest), this.chart), 100), slug(manifest.kind, 63)];
    const stem = name.replaceAll('-', '').endsWith(kind) ? name : [name, kind].filter(Boolean).join('-');
    return this.unique(`templates/${folder}${stem}`);
  }

  definition({ name }: Manifest): string {
    return this.unique(
      `crds/${name
        .split('.')
        .map((part) => slug(part, 63))
        .filter(Boolean)
        .join('.')
        .slice(0, 200)}`,
    );
  }

  /** No stem has an underscore, so a numbered name is never another object's. */
  private unique(stem: string): string {
    const use = (this.uses.get(stem) ?? 0) + 1;
    this.uses.set(stem, use);
    return use === 1 ? `${stem}.yaml` : `${stem}_${use}.yaml`;
  }
}
