import { finding, type Finding } from '../../../diagnostics/finding.js';
import type { Path, PathKey } from '../../../diagnostics/path.js';
import type { Manifest } from '../../../kubernetes/manifest.js';
import { addTo, getOrAdd } from '../../../support/collections.js';
import { own } from '../../../support/json.js';
import { quoted } from '../../../support/words.js';
import { escapeRegex } from '../../../support/regex.js';
import { LEFTOVERS } from './kinds.js';
import { Leftover, type Leftovers } from './leftover.js';

const UNKNOWN = new Leftover('field-dropped', 'Control Plane has no such setting');

/** These say little without the field that they are in. */
const VAGUE_NAME = /^(?:add|drop|host|name|type|start|service|policies|path|mode)$/;

const patternsByTable = new Map<Leftovers, (readonly [RegExp, Leftover | Leftovers])[]>();

function lookUp(table: Leftovers, field: string): Leftover | Leftovers | undefined {
  const patterns = (): (readonly [RegExp, Leftover | Leftovers])[] =>
    Object.entries(table)
      .filter(([name]) => name.includes('*'))
      .map(([name, rule]) => [new RegExp(`^${name.split('*').map(escapeRegex).join('[^]*')}$`), rule]);
  return own(table, field) ?? getOrAdd(patternsByTable, table, patterns).find(([pattern]) => pattern.test(field))?.[1];
}

/** Reports each field of an object that nobody took. This one pass is why nothing is lost in silence. */
export function sweep(manifest: Manifest): void {
  const taken = new Map<unknown, unknown[]>();
  for (let index = 0; index < manifest.taken.length; index += 2)
    addTo(taken, manifest.taken[index], manifest.taken[index + 1]);
  // The top of an object has no parent.
  if (taken.has(undefined)) return;
  const path: PathKey[] = [];

  function isTouched(value: unknown): boolean {
    return typeof value === 'object' && value !== null && (taken.has(value) || Object.values(value).some(isTouched));
  }

  function descend(parent: object, rule: Leftover | Leftovers | undefined): void {
    const marks = taken.get(parent);
    // A set pays only for the many keys of a ConfigMap.
    const done = marks && marks.length > 16 ? new Set(marks) : undefined;
    const isList = Array.isArray(parent);
    for (const key of isList ? parent.keys() : Object.keys(parent)) {
      if (done ? done.has(key) : marks?.includes(key)) continue;
      const inner = isList || !rule || rule instanceof Leftover ? rule : lookUp(rule, key as string);
      if (inner instanceof Leftover && inner.code === undefined) continue;
      path.push(key);
      visit((parent as Record<PathKey, unknown>)[key], inner);
      path.pop();
    }
  }

  function visit(value: unknown, rule: Leftover | Leftovers | undefined): void {
    const isTable = rule !== undefined && !(rule instanceof Leftover);
    if (typeof value === 'object' && value !== null) {
      if (isTable || isTouched(value)) return descend(value, rule);
      if (Object.keys(value).length === 0) return;
    }
    manifest.findings.push(findingOf(rule instanceof Leftover ? rule : UNKNOWN, value, manifest, [...path]));
  }

  descend(manifest.value, own(LEFTOVERS, manifest.kind));
}

function findingOf(leftover: Leftover, value: unknown, { header }: Manifest, path: Path): Finding {
  const { code = 'no-effect', reason, hint, harmless } = leftover;
  const [last = '', before] = path.filter((key) => typeof key === 'string').reverse();
  const subject = `${quoted(VAGUE_NAME.test(last) ? `${before}.${last}` : last)} is left out`;
  const place = { object: header, path };
  if (harmless?.(value)) return finding('no-effect', place, `${subject}: this value asks for nothing special`);
  // An annotation that is merely unknown does not stop the run.
  const severity = code === 'bad-annotation' ? 'warning' : undefined;
  return finding(code, place, `${subject}: ${reason}`, { hint, severity });
}
