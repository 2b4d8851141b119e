import { isUtf8 } from 'node:buffer';
import { repeatsSecret } from '../../kubernetes/secret-copies.js';
import { getOrAdd } from '../../support/collections.js';
import { isObject, mapValues, setOwn, type Json, type JsonObject } from '../../support/json.js';
import { include } from './helpers.js';
import { goString } from './interpolation.js';
import { inline, Markup, mappingAt, type Mapping, type Node } from './template.js';
import { SECRET_VALUES, type ValueRow } from './value-table.js';
import { entryOf, isText } from './value-types.js';
import type { Values } from './values.js';

export const SECRETS_FILE = 'secrets.yaml';

/** An entry of a Secret's `data` that is to stay in base64. */
class Encoded extends Markup {
  constructor(readonly base64: string) {
    super(() => '');
  }
}

/** Decodes the `data` of a Secret where it is text, so that it can be read, edited and searched for references. */
export function decodeSecretData(data: JsonObject, stringData?: Json): { decoded: JsonObject; encoded: Mapping } {
  const [decoded, encoded]: [JsonObject, Mapping] = [{}, {}];
  for (const [key, value] of Object.entries(data)) {
    // The server also takes a list of bytes, and null.
    const base64 = typeof value === 'string' ? value : Buffer.from((value ?? []) as number[]).toString('base64');
    const bytes = Buffer.from(base64, 'base64');
    const isOverridden = isObject(stringData) && Object.hasOwn(stringData, key);
    if (!isOverridden && isUtf8(bytes) && bytes.toString('base64') === base64.replace(/[\r\n]/g, ''))
      setOwn<Json>(decoded, key, bytes.toString());
    else setOwn<Node>(encoded, key, new Encoded(base64));
  }
  return { decoded, encoded };
}

/** Moves a Secret's values to `secrets`, and leaves an empty placeholder for each in `values`. */
export function bindSecret(tree: Mapping, title: string, values: Values, secrets: Values, chart: string): void {
  const stored = new Map<ValueRow, JsonObject>();
  const texts: string[] = [];
  /** Gives the pipeline that reads the value back. */
  const store = (row: ValueRow, key: string, node: Node): string => {
    const text = node instanceof Encoded ? node.base64 : originalOf(node);
    const isTemplate = isText(node) && typeof node !== 'string';
    setOwn<Json>(
      getOrAdd(stored, row, () => ({})),
      key,
      isTemplate ? node.source : text,
    );
    texts.push(text, Buffer.from(text).toString('base64'));
    const from = entryOf(values.reference(row.key), key);
    const message = `${values.path}.${row.key}.${key} is not set: pass the chart's ${SECRETS_FILE} with -f`;
    const given = text === '' ? `default "" ${from}` : `required ${goString(message)} ${from}`;
    return isTemplate ? `tpl (${given}) $` : given;
  };
  const quoted = (pipeline: string): Markup => inline(include(chart, 'quote', `(${pipeline})`));

  replaceEntries(tree, ['data'], (key, node) =>
    node instanceof Encoded
      ? quoted(store(SECRET_VALUES.encoded, key, node))
      : inline(`${store(SECRET_VALUES.text, key, node)} | b64enc | quote`),
  );
  replaceEntries(tree, ['stringData'], (key, node) => quoted(store(SECRET_VALUES.text, key, node)));
  replaceEntries(tree, SECRET_VALUES.annotations.path, (key, node) =>
    repeatsSecret(originalOf(node), texts) ? quoted(store(SECRET_VALUES.annotations, key, node)) : node,
  );

  for (const [{ key, about }, map] of stored) {
    const placeholders = mapValues(map, () => '');
    secrets.set(key, map, `${title}. ${about}`);
    values.set(key, placeholders, `${title}. Leave these empty: they come from ${SECRETS_FILE}.`);
  }
}

function originalOf(node: Node): string {
  return typeof node === 'string' ? node : isText(node) ? node.original : '';
}

function replaceEntries(tree: Mapping, path: readonly string[], replace: (key: string, node: Node) => Node): void {
  const map = mappingAt(tree, path) ?? {};
  for (const [key, node] of Object.entries(map)) setOwn(map, key, replace(key, node));
}
