import { repeatsSecret } from '../../kubernetes/secret-copies.js';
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

function labelFor(key: string): string {
  return label(key.replace(NOT_IN_LABEL, (unit) => `%${unit && unit.charCodeAt(0).toString(16).padStart(4, '0')}`));
}

function textsOf(map: Json | undefined): string[] {
  return isObject(map) ? Object.values(map).filter((value) => typeof value === 'string') : [];
}

/** The keys of the annotations that repeat a value, as those do in which tools keep the object that they applied. */
function revealingKeys(secret: JsonObject, annotations: Json | undefined): Set<string> {
  if (!isObject(annotations)) return new Set();
  const encoded = textsOf(secret.data);
  const decoded = encoded.map((value) => Buffer.from(value, 'base64').toString());
  const values = [...encoded, ...decoded, ...textsOf(secret.stringData)];
  const reveals = (text: Json | undefined): boolean => typeof text === 'string' && repeatsSecret(text, values);
  return new Set(Object.keys(annotations).filter((key) => key === LAST_APPLIED || reveals(annotations[key])));
}

/** Collects the values of all Secrets for the one file that stays out of version control. */
export class SecretValues {
  private readonly imports = new Imports(SECRETS_FILE);
  private readonly sectionsBySecret = new Map<string, Map<string, Values>>();

  /** Takes one Secret's values as they are written, and gives references for the file of `user` in their place. */
  mover(id: string, secret: JsonObject, user: Imports): MoveValue {
    const { annotations } = isObject(secret.metadata) ? secret.metadata : {};
    const revealing = revealingKeys(secret, annotations);
    const sectionOf = (map: JsonObject, key: string): string | undefined => {
      if (map === secret.data) return 'data';
      if (map === secret.stringData) return 'stringData';
      return map === annotations && revealing.has(key) ? 'annotations' : undefined;
    };
    return (map, key, slot) => {
      const section = sectionOf(map, key);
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
