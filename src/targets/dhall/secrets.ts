import { getOrAdd } from '../../support/collections.js';
import { isObject, type Json, type JsonObject } from '../../support/json.js';
import type { OutputFile } from '../output-file.js';
import { Imports } from './imports.js';
import { SECRETS_FILE } from './paths.js';
import { record, type Entry, type Expression } from './syntax/expression.js';
import { label } from './syntax/labels.js';
import { slotValue, type MoveValue } from './values.js';

/** By label. A YAML alias can bring one key here twice. */
type Values = Map<string, Expression>;

/** What no label can hold, and the mark that stands in for it. */
const NOT_IN_LABEL = /[^ -$&-_a-~]|^$/g;
const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
/** A shorter value turns up in unrelated text by chance. */
const SHORTEST_TELLING_VALUE = 4;

function labelFor(key: string): string {
  return label(key.replace(NOT_IN_LABEL, (unit) => `%${unit && unit.charCodeAt(0).toString(16).padStart(4, '0')}`));
}

function textsOf(map: Json | undefined): string[] {
  return isObject(map) ? Object.values(map).filter((value) => typeof value === 'string') : [];
}

/** Whether an annotation repeats a value of its Secret, as those do in which tools keep the object that they applied. */
function repeatsValue(secret: JsonObject, key: string, annotation: Json | undefined): boolean {
  if (typeof annotation !== 'string') return false;
  if (key === LAST_APPLIED || /"(?:data|stringData)"\s*:/.test(annotation)) return true;
  const encoded = textsOf(secret.data);
  const decoded = encoded.map((value) => Buffer.from(value, 'base64').toString());
  const values = [...encoded, ...decoded, ...textsOf(secret.stringData)];
  return values.some((value) => value.length >= SHORTEST_TELLING_VALUE && annotation.includes(value));
}

function sectionOf(secret: JsonObject, map: JsonObject, key: string): string | undefined {
  const { annotations } = isObject(secret.metadata) ? secret.metadata : {};
  if (map === secret.data) return 'data';
  if (map === secret.stringData) return 'stringData';
  return map === annotations && repeatsValue(secret, key, map[key]) ? 'annotations' : undefined;
}

/** Collects the values of all Secrets for the one file that stays out of version control. */
export class SecretValues {
  private readonly imports = new Imports(SECRETS_FILE);
  private readonly sectionsBySecret = new Map<string, Map<string, Values>>();

  /** Takes one Secret's values as they are written, and gives references for the file of `user` in their place. */
  mover(id: string, secret: JsonObject, user: Imports): MoveValue {
    return (map, key, slot) => {
      const section = sectionOf(secret, map, key);
      if (section === undefined) return undefined;
      const sections = getOrAdd(this.sectionsBySecret, id, () => new Map<string, Values>());
      const values = getOrAdd(sections, section, (): Values => new Map());
      values.set(labelFor(key), slotValue(slot, map[key] as Json, this.imports));
      return `${user.secrets()}.${label(id)}.${section}.${labelFor(key)}`;
    };
  }

  files(): OutputFile[] {
    if (this.sectionsBySecret.size === 0) return [];
    const secrets = Array.from(this.sectionsBySecret, ([id, sections]): Entry => [
      label(id),
      record(Array.from(sections, ([section, values]) => [section, record([...values])])),
    ]);
    const comment = 'Keep this file out of version control. Values under `data` are in base64.';
    return [
      { path: SECRETS_FILE, content: this.imports.file([], record(secrets), comment), secret: true },
      { path: '.gitignore', content: `/${SECRETS_FILE}\n/.kubeferry-files.secret\n` },
    ];
  }
}
