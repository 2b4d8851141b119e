import { getOrAdd } from '../../support/collections.js';
import type { Json } from '../../support/json.js';
import { toYaml, yamlScalar } from '../../support/yaml-text.js';

/** A mapping of a values file, with its comments. */
export class Values {
  private readonly entries = new Map<string, Values | { readonly value: Json; readonly about: string }>();
  /** The comment above the mapping's key. */
  about = '';

  /** @param path The keys that lead here, with dots between them. */
  constructor(readonly path = '') {}

  get isEmpty(): boolean {
    for (const key of this.entries.keys()) if (this.has(key)) return false;
    return true;
  }

  has(key: string): boolean {
    const entry = this.entries.get(key);
    return entry instanceof Values ? !entry.isEmpty : entry !== undefined;
  }

  /** The expression with which a template reads `key`. */
  reference(key: string): string {
    return `.Values.${this.pathTo(key)}`;
  }

  /** The mapping under `key`, made on first use. */
  section(key: string): Values {
    return getOrAdd(this.entries, key, () => new Values(this.pathTo(key))) as Values;
  }

  set(key: string, value: Json, about: string): void {
    this.entries.set(key, { value, about });
  }

  /** `change` gives what is written for each value. */
  print(change = (value: Json): Json => value, indent = ''): string {
    const pieces: string[] = [];
    for (const [key, entry] of this.entries) {
      if (!this.has(key)) continue;
      // An empty line after a block that keeps its final ones (`|+`) would become a part of it.
      if (indent === '' && !pieces.at(-1)?.endsWith('\n\n')) pieces.push('\n');
      if (entry.about !== '') pieces.push(indent, '# ', entry.about, '\n');
      if (entry instanceof Values) pieces.push(indent, yamlScalar(key), ':\n', entry.print(change, `${indent}  `));
      else pieces.push(toYaml({ [key]: change(entry.value) }, indent));
    }
    return pieces.join('');
  }

  private pathTo(key: string): string {
    return this.path === '' ? key : `${this.path}.${key}`;
  }
}
