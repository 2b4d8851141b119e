import { finding, type Finding } from '../diagnostics/finding.js';
import type { Path, PathKey } from '../diagnostics/path.js';
import type { Manifest } from '../kubernetes/manifest.js';
import { addTo, NONE } from '../support/collections.js';
import type { JsonObject } from '../support/json.js';
import { escapeRegex } from '../support/regex.js';
import { memoize } from '../support/memoize.js';
import { quoted } from '../support/words.js';
import { Leftover, SILENT, type Leftovers } from './leftovers/leftover.js';

const UNKNOWN = new Leftover('field-dropped', 'Control Plane has no such setting');

/** These names say little alone, so a message gives their parent too, as in `capabilities.add`. */
const VAGUE_NAME = /^(?:add|drop|host|name|type|start|service|policies|path|mode)$/;

type Rule = Leftover | Leftovers | undefined;

/** The names of a table that have a `*` in them, which stands for any text. A lone `*` is the last resort. */
const patternsOf = memoize((table: Leftovers) =>
  Object.entries(table)
    .filter(([name]) => name.includes('*') && name !== '*')
    .map(([name, rule]) => ({ pattern: new RegExp(`^${name.split('*').map(escapeRegex).join('[^]*')}$`), rule })),
);

function lookUp(table: Leftovers, field: string): Rule {
  if (Object.hasOwn(table, field)) return table[field];
  for (const { pattern, rule } of patternsOf(table)) if (pattern.test(field)) return rule;
  return table['*'];
}

/** Reports each field of an object that nobody took, in the words that `leftovers` has for it. */
export function sweep(manifest: Manifest, leftovers: Leftovers): void {
  const taken = drainTakenKeys([manifest]);
  // A mark with no parent means that the whole object was taken.
  if (!taken.has(undefined)) new Sweep(manifest, taken).visitParts(manifest.value, leftovers);
}

class Sweep {
  /** The path of the field that is being visited. */
  private readonly path: PathKey[] = [];

  constructor(
    private readonly manifest: Manifest,
    private readonly taken: ReadonlyMap<unknown, readonly unknown[]>,
  ) {}

  visitParts(parent: object, rule: Rule): void {
    const keys = this.taken.get(parent) ?? NONE;
    // Searching a short list is faster than making a set of it, but a ConfigMap may have thousands of keys.
    const marks = keys.length > 32 ? new Set(keys) : keys;
    if (Array.isArray(parent)) {
      for (let index = 0; index < parent.length; index++)
        if (!isAmong(index, marks)) this.visitAt(index, parent[index], rule);
      return;
    }
    const table = isTable(rule) ? rule : undefined;
    for (const name in parent)
      if (!isAmong(name, marks)) this.visitAt(name, (parent as JsonObject)[name], table ? lookUp(table, name) : rule);
  }

  private visitAt(key: PathKey, value: unknown, rule: Rule): void {
    if (rule === SILENT) return;
    this.path.push(key);
    this.visit(value, rule);
    this.path.pop();
  }

  private visit(value: unknown, rule: Rule): void {
    if (isCollection(value)) {
      // A mapping or list that nobody has touched is reported once, unless a table has words for each of its fields.
      if (isTable(rule) || this.hasTakenPart(value)) return this.visitParts(value, rule);
      if (Object.keys(value).length === 0) return;
    }
    const leftover = rule instanceof Leftover ? rule : UNKNOWN;
    this.manifest.findings.push(findingOf(leftover, value, this.manifest, this.path.slice()));
  }

  private hasTakenPart(value: unknown): boolean {
    if (!isCollection(value)) return false;
    if (this.taken.has(value)) return true;
    for (const key in value) if (this.hasTakenPart((value as JsonObject)[key])) return true;
    return false;
  }
}

function isAmong(key: PathKey, marks: readonly unknown[] | Set<unknown>): boolean {
  return marks instanceof Set ? marks.has(key) : marks.includes(key);
}

function isTable(rule: Rule): rule is Leftovers {
  return rule !== undefined && !(rule instanceof Leftover);
}

function isCollection(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

/** Gives the keys that have been taken from each mapping and list, and clears the marks to free their memory. */
export function drainTakenKeys(manifests: readonly Manifest[]): Map<unknown, unknown[]> {
  const keys = new Map<unknown, unknown[]>();
  for (const { taken } of manifests) {
    for (let index = 0; index < taken.length; index += 2) addTo(keys, taken[index], taken[index + 1]);
    taken.length = 0;
  }
  return keys;
}

function findingOf(leftover: Leftover, value: unknown, { header }: Manifest, path: Path): Finding {
  const { code = 'no-effect', reason, hint, harmless } = leftover;
  const names = path.filter((key) => typeof key === 'string');
  const last = names.at(-1) ?? '';
  const before = names.at(-2);
  const subject = `${quoted(before && VAGUE_NAME.test(last) ? `${before}.${last}` : last)} is left out`;
  const place = { object: header, path };
  if (harmless?.(value)) return finding('no-effect', place, `${subject}: this value asks for nothing special`);
  if (leftover.isGrouped) return finding(code, place, `${reason}, so this is left out`, { hint, detail: last });
  // An annotation that is merely unknown does not stop the run.
  const severity = code === 'bad-annotation' ? 'warning' : undefined;
  return finding(code, place, `${subject}: ${reason}`, { hint, severity });
}
