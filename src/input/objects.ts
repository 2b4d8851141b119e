import type { Code } from '../diagnostics/catalogue/index.js';
import { finding, type Finding, type Place } from '../diagnostics/finding.js';
import type { Path } from '../diagnostics/path.js';
import { Manifest } from '../kubernetes/manifest.js';
import { NONE } from '../support/collections.js';
import { isObject, mapValues, type Json, type JsonObject } from '../support/json.js';
import { splitList } from '../support/words.js';
import type { LoadedYaml } from './dialect.js';
import { isControlPlaneResource, isForAnotherTool, isLocalConfig } from './other-tools.js';
import type { SourceDocument } from './source.js';
import { textOf } from './split.js';

const IGNORE_ANNOTATION = 'kubeferry/ignore';
const TYPE_KEYS = ['apiVersion', 'kind'];

/** The objects of a document: itself, or the items of a List. */
export function objectsIn(
  document: SourceDocument,
  { value, hasOddNumber }: LoadedYaml,
  findings: Finding[],
): Manifest[] {
  const manifests: Manifest[] = [];

  function add(written: Json, prefix: Path): void {
    const fault = faultOf(written, prefix);
    if (fault) {
      const [code, message, hint] = fault;
      const where = prefix.length > 0 ? `item ${Number(prefix[1]) + 1} of the list: ` : '';
      findings.push(finding(code, startOf(document), where + message, { hint }));
      return;
    }
    const object = written as JsonObject & { apiVersion: string; kind: string };
    if (isList(object)) {
      const type: JsonObject =
        object.kind === 'List' ? {} : { apiVersion: object.apiVersion, kind: object.kind.slice(0, -4) };
      ((object.items ?? []) as Json[]).forEach((item, index) => {
        add(isObject(item) && !item.kind && !item.apiVersion ? { ...type, ...item } : item, ['items', index]);
      });
      return;
    }
    const rewritten = document.source.rewrite?.(object, document, prefix) ?? object;
    const { name, namespace, annotations } = isObject(rewritten.metadata) ? rewritten.metadata : ({} as JsonObject);
    const ignored = isObject(annotations) ? annotations[IGNORE_ANNOTATION] : undefined;
    const header = {
      apiVersion: rewritten.apiVersion as string,
      kind: rewritten.kind as string,
      name: typeof name === 'string' ? name : '',
      namespace: typeof namespace === 'string' && namespace !== '' ? namespace : undefined,
      document,
      prefix,
      ignored: typeof ignored === 'string' ? splitList(ignored) : NONE,
    };
    const mayHaveBigint = hasOddNumber || (rewritten !== object && textOf(document).includes('${'));
    manifests.push(
      new Manifest(header, rewritten, mayHaveBigint ? (withoutBigints(rewritten) as JsonObject) : rewritten),
    );
  }

  const { inFolder, build } = document.source;
  if ((inFolder && isForAnotherTool(value)) || ((inFolder === true || build) && isLocalConfig(value)))
    findings.push(forAnotherTool(document));
  else add(value, NONE);
  return manifests;
}

export function forAnotherTool(document: SourceDocument): Finding {
  const hint = 'To check it all the same, name its file.';
  return finding('file-skipped', startOf(document), 'skipped: this is meant for another tool, not for a cluster', {
    hint,
  });
}

function startOf(document: SourceDocument): Place {
  return { document, offset: document.start + Math.max(0, textOf(document).search(/[^\s#](?<=^[ \t]*.)/m)) };
}

/** Whether a value was meant as a Kubernetes object, however badly. */
export function looksLikeObject(value: Json): boolean {
  if (Array.isArray(value)) return value.some((item) => isObject(item) && 'apiVersion' in item && 'kind' in item);
  return isObject(value) && ('kind' in value || Object.keys(value).some((key) => /^(?:apiVersion|kind)$/i.test(key)));
}

function isList({ kind, items }: JsonObject): boolean {
  if (typeof kind !== 'string' || !kind.endsWith('List')) return false;
  return Array.isArray(items) || items === null || (kind === 'List' && items === undefined);
}

function faultOf(value: Json, prefix: Path): [code: Code, message: string, hint?: string] | undefined {
  if (Array.isArray(value))
    return [
      'not-an-object',
      'this is a list, not an object',
      'Separate the objects with "---", or wrap them in a List.',
    ];
  if (!isObject(value)) return ['not-an-object', 'this is a single value, not an object'];
  const missing = TYPE_KEYS.filter((key) => typeof value[key] !== 'string' || value[key] === '');
  if (missing.length === 0) {
    if (prefix.length > 0 && isList(value)) return ['not-an-object', 'a List cannot hold another', 'Flatten them.'];
    if (value.kind === 'List' && !isList(value)) return ['not-an-object', 'the "items" of a List must be a list'];
    return undefined;
  }
  for (const key of missing) {
    const misspelt = Object.keys(value).find((other) => other !== key && other.toLowerCase() === key.toLowerCase());
    if (misspelt) return ['missing-type', `"${misspelt}" must be spelt "${key}"`, 'Letter case matters in keys.'];
  }
  if (isControlPlaneResource(value))
    return ['not-an-object', 'this is a Control Plane resource already', 'Pass it to "cpln apply", or leave it out.'];
  if (missing.length === 2 && isObject(value.services))
    return ['not-an-object', 'this is a Docker Compose file', 'Turn it into manifests first, with "kompose convert".'];
  return ['missing-type', `the object has no ${missing.map((key) => `"${key}"`).join(' and no ')}`];
}

function withoutBigints(value: Json): Json {
  if (typeof value === 'bigint') return Number(value);
  if (Array.isArray(value)) return value.map(withoutBigints);
  return isObject(value) ? mapValues(value, withoutBigints) : value;
}
