import { addTo } from '../support/collections.js';
import type { Manifest } from './manifest.js';

/** Finds objects by kind, namespace and name. The API group plays no part, so leave out what would clash. */
export class ObjectIndex {
  private readonly byName = new Map<string, Manifest>();
  private readonly byKind = new Map<string, Manifest[]>();

  constructor(manifests: Iterable<Manifest>) {
    for (const manifest of manifests) {
      this.byName.set(`${manifest.kind}/${manifest.namespace}/${manifest.name}`, manifest);
      addTo(this.byKind, manifest.kind, manifest);
    }
  }

  /** `namespace` is empty for a cluster-wide kind. */
  get(kind: string, namespace: string, name: string): Manifest | undefined {
    return this.byName.get(`${kind}/${namespace}/${name}`);
  }

  ofKind(kind: string): readonly Manifest[] {
    return this.byKind.get(kind) ?? [];
  }
}
