import { setOwn, type Json, type JsonObject } from '../../support/json.js';
import { include } from './helpers.js';
import { escapeActions, goString, Interpolation, NO_VALUE } from './interpolation.js';
import { followedBy, guarded, inline, isMapping, nested, within, type Mapping, type Node } from './template.js';

/** A default for `values.yaml`, and what stands in the template to read it. */
export interface Binding {
  readonly value: Json;
  readonly node: Node;
}

/** How one kind of value is stored and read. `from` is the expression that gives it, such as `.Values.web.replicas`. */
export interface ValueType {
  readonly schema: JsonObject;
  /** Nothing where Helm could not give this field back exactly, which then stays in the template. */
  bind(field: Node, from: string, chart: string): Binding | undefined;
  /** For a field that the object leaves out: it is rendered only once the value is set. */
  offer?(from: string, chart: string): Binding;
}

/** `.Values.web.env.PORT`, or `index` for a key that is not an identifier. */
export function entryOf(from: string, key: string): string {
  return /^[A-Za-z_]\w*$/.test(key) ? `${from}.${key}` : `(index ${from} ${goString(key)})`;
}

/** Zero and the empty string are values too, so `with` and `default` will not do. */
function unlessNull(from: string, node: Node): Binding {
  return { value: null, node: guarded(`if not (kindIs "invalid" ${from})`, node) };
}

/** Whether `toYaml` and `quote` give this text back. */
function isTame(text: string): boolean {
  return /^[ -~]*$/.test(text) && !text.includes(NO_VALUE);
}

/** Text of any kind. One that depends on the release is stored as a template. */
function bindText(text: string | Interpolation, from: string, chart: string): Binding {
  if (typeof text === 'string') return { value: text, node: inline(include(chart, 'quote', from)) };
  return { value: text.source, node: inline(include(chart, 'templatedQuote', `(list $ ${from})`)) };
}

export function isText(field: Node | undefined): field is string | Interpolation {
  return typeof field === 'string' || field instanceof Interpolation;
}

const SCALAR = { type: ['string', 'integer', 'boolean', 'null'] };

export const COUNT: ValueType = {
  schema: { type: ['integer', 'null'], minimum: 0 },
  bind(field, from) {
    if (typeof field !== 'number' || field < 0) return undefined;
    // Numbers in values files are floats, and Go prints a million as 1e+06.
    return { value: field, node: inline(field < 1e6 ? from : `${from} | toJson`) };
  },
  offer: (from) => unlessNull(from, inline(from)),
};

export const FLAG: ValueType = {
  schema: { type: ['boolean', 'null'] },
  bind: (field, from) => (typeof field === 'boolean' ? { value: field, node: inline(from) } : undefined),
  offer: (from) => unlessNull(from, inline(from)),
};

/** A quantity, or a number that may be a percentage. */
export const AMOUNT: ValueType = {
  schema: { type: ['string', 'number', 'null'] },
  bind: (field, from) =>
    typeof field === 'number' || (typeof field === 'string' && isTame(field))
      ? { value: field, node: inline(`${from} | toJson`) }
      : undefined,
  offer: (from) => unlessNull(from, inline(`${from} | toJson`)),
};

export const WORD: ValueType = {
  schema: { type: ['string', 'null'] },
  bind(field, from, chart) {
    if (typeof field === 'string' && isTame(field)) return { value: field, node: inline(`${from} | quote`) };
    return isText(field) ? bindText(field, from, chart) : undefined;
  },
  offer: (from) => ({ value: '', node: guarded(`with ${from}`, inline('. | quote')) }),
};

/** A word whose being empty differs from its being absent. */
export const NULLABLE_WORD: ValueType = { ...WORD, offer: (from) => unlessNull(from, inline(`${from} | quote`)) };

export function oneOf(...words: string[]): ValueType {
  return {
    ...WORD,
    schema: { enum: [...words, '', null] },
    bind: (field, from, chart) => (words.includes(field as string) ? WORD.bind(field, from, chart) : undefined),
  };
}

export const IMAGE: ValueType = {
  schema: {
    type: 'object',
    required: ['repository'],
    properties: {
      repository: { type: 'string' },
      tag: { type: ['string', 'integer', 'null'] },
      digest: { type: ['string', 'null'] },
    },
  },
  bind(field, from, chart) {
    if (typeof field !== 'string') return undefined;
    // A colon before the last slash belongs to the registry's port.
    const [, repository = field, tag = '', digest = ''] = /^([^@]+?)(?::([^:/@]+))?(?:@([^@]+))?$/.exec(field) ?? [];
    return { value: { repository, tag, digest }, node: inline(include(chart, 'image', from)) };
  },
};

function structure(type: 'object' | 'array'): ValueType {
  return {
    schema: { type: [type, 'null'] },
    bind(field, from) {
      const seen = { templates: false, braces: false };
      const value = plainCopy(field, 0, seen);
      if (value === undefined || (seen.templates && seen.braces)) return undefined;
      return { value, node: nested(seen.templates ? `tpl (toYaml ${from}) $` : `toYaml ${from}`) };
    },
    offer: (from) => ({ value: type === 'array' ? [] : {}, node: guarded(`with ${from}`, nested('toYaml .')) }),
  };
}

/** A copy for `toYaml`, or nothing where that would change it. */
function plainCopy(node: Node, depth: number, seen: { templates: boolean; braces: boolean }): Json | undefined {
  if (isText(node)) {
    const text = typeof node === 'string' ? node : node.original;
    seen.braces ||= text.includes('{');
    seen.templates ||= node !== text;
    return !isTame(text) ? undefined : typeof node === 'string' ? node : node.source;
  }
  // Helm drops the nulls in values. That is the same to the server only for a field, not for an entry of a map.
  if (node === null) return depth === 1 ? null : undefined;
  if (typeof node !== 'object') return typeof node === 'bigint' ? undefined : node;
  if (Array.isArray(node)) {
    const items = node.map((item) => plainCopy(item, depth + 1, seen));
    return items.includes(undefined) ? undefined : (items as Json[]);
  }
  const copy: JsonObject = {};
  for (const [key, item] of Object.entries(node as Mapping)) {
    const value = /^[\w./-]+$/.test(key) ? plainCopy(item, depth + 1, seen) : undefined;
    if (value === undefined) return undefined;
    setOwn(copy, key, value);
  }
  return copy;
}

export const FIELDS = structure('object');
export const LIST = structure('array');

export const WORDS: ValueType = {
  schema: { type: ['array', 'null'], items: SCALAR },
  bind(field, from, chart) {
    if (!Array.isArray(field) || !field.every(isText)) return undefined;
    if (field.length === 0) return LIST.bind(field, from, chart);
    const isPlain = field.every((word) => typeof word === 'string');
    if (!isPlain && field.some((word) => typeof word === 'string' && word.includes(NO_VALUE))) return undefined;
    const item = isPlain ? include(chart, 'quote', '.') : include(chart, 'templatedQuote', '(list $ .)');
    return {
      value: field.map((word) => (typeof word !== 'string' ? word.source : isPlain ? word : escapeActions(word))),
      node: followedBy([], (indent) => within(`range ${from}`, `${indent}- {{ ${item} }}\n`, indent)),
    };
  },
};

export const TEXT_MAP: ValueType = {
  schema: { type: ['object', 'null'], additionalProperties: SCALAR },
  bind(field, from, chart) {
    if (!isMapping(field)) return undefined;
    const value: JsonObject = {};
    const templates: string[] = [];
    for (const [key, text] of Object.entries(field)) {
      if (text !== null && !isText(text)) return undefined;
      if (text instanceof Interpolation) templates.push(goString(key));
      setOwn(value, key, text instanceof Interpolation ? text.source : (text ?? ''));
    }
    const pipeline =
      templates.length === 0
        ? include(chart, 'textMap', from)
        : include(chart, 'templatedTextMap', `(list $ ${from} ${templates.join(' ')})`);
    return { value, node: nested(pipeline) };
  },
  offer: (from, chart) => ({ value: {}, node: guarded(`with ${from}`, nested(include(chart, 'textMap', '.'))) }),
};

/** As `TEXT_MAP`, where the server reads a null entry as an empty one but a reader of the render might not. */
export const LABELS: ValueType = {
  ...TEXT_MAP,
  bind: (field, from, chart) =>
    isMapping(field) && !Object.values(field).includes(null) ? TEXT_MAP.bind(field, from, chart) : undefined,
};

/** Its entries are bound one by one, in secrets.ts. A number would not survive as it was typed. */
export const SECRET_MAP: ValueType = {
  schema: { type: 'object', additionalProperties: { type: ['string', 'null'] } },
  bind: () => undefined,
};

function variablesFrom(map: string, chart: string): (indent: string) => string {
  const quoted = (variable: string): string => `{{ ${include(chart, 'quote', variable)} }}`;
  return (indent) =>
    within(
      `range $name, $value := ${map}`,
      `${indent}- name: ${quoted('$name')}\n${indent}  value: ${quoted('$value')}\n`,
      indent,
    );
}

/** A map by name, so that one variable can be set alone. The template keeps the order, which `$(NAME)` depends on. */
export const ENV: ValueType = {
  schema: TEXT_MAP.schema,
  bind(field, from, chart) {
    if (!Array.isArray(field) || field.length === 0) return undefined;
    const variables = field.filter(isMapping);
    const lastOfName = new Map(variables.map((variable) => [variable.name, variable]));
    const value: JsonObject = {};
    for (const [name, variable] of lastOfName) {
      if (typeof name !== 'string' || !isText(variable.value)) continue;
      const binding = bindText(variable.value, entryOf(from, name), chart);
      setOwn(value, name, binding.value);
      variable.value = binding.node;
    }
    const names = Object.keys(value).map(goString);
    const added = names.length === 0 ? from : `omit ${from} ${names.join(' ')}`;
    return { value, node: followedBy(field, variablesFrom(added, chart)) };
  },
  offer: (from, chart) => ({ value: {}, node: guarded(`with ${from}`, followedBy([], variablesFrom('.', chart))) }),
};
