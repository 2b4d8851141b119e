import { finding, isError, objectOf, type Finding, type ObjectHeader } from '../diagnostics/finding.js';
import type { Tally } from '../diagnostics/outcome.js';
import { withoutBuildFiles } from '../input/build-folders.js';
import { isReadable, readDocument } from '../input/read.js';
import type { Source } from '../input/source.js';
import { splitDocuments } from '../input/split.js';
import { isDefinition, type Manifest } from '../kubernetes/manifest.js';
import type { CommonOptions } from '../options.js';
import { OptionError } from '../support/option-error.js';
import { quoted } from '../support/words.js';
import type { CustomSchemas } from './crd/index.js';
import { findDuplicates } from './duplicates.js';
import { dnsLabel } from './rules/formats.js';
import { checkServerRules } from './rules/index.js';
import { SchemaRegistry } from './schemas/registry.js';
import { readSuppliedSchemas } from './supplied-schemas.js';

/** What a conversion asks of the examination. Without one, each object is let go as soon as it is checked. */
export interface ConversionNeeds {
  /** Whether the target makes use of an object, so that two differing copies of it cannot be passed over. */
  readonly uses: (header: ObjectHeader) => boolean;
}

export interface Examination {
  readonly registry: SchemaRegistry;
  readonly customSchemas: () => Promise<CustomSchemas>;
  /** For a conversion, the objects whose types can be trusted, each once, with no finding left on them. */
  readonly manifests: Manifest[];
  readonly findings: Finding[];
  readonly tally: Tally;
}

/** Reads the sources and checks every object: its schema, then the API server's rules. */
export async function examine(
  sources: readonly Source[],
  options: CommonOptions,
  conversion?: ConversionNeeds,
): Promise<Examination> {
  if (options.namespace !== undefined && dnsLabel(options.namespace))
    throw new OptionError(`${quoted(options.namespace)} is not a namespace: use lower-case letters, digits and "-"`);
  const findings: Finding[] = [];
  const supplied = readSuppliedSchemas(options.schemas ?? [], findings);
  const registry = await SchemaRegistry.load(options.kubernetesVersion, supplied.openApiDocuments);

  const headers: ObjectHeader[] = [];
  const trusted: Manifest[] = [];
  const definitions: Manifest[] = [];
  const customResources: Manifest[] = [];
  const unchecked: ObjectHeader[] = [];
  let skipped = 0;

  function finish(manifest: Manifest, isTrusted: boolean): void {
    // A removed API that cannot be upgraded is not checked, and has only a warning.
    if (conversion && (isTrusted || !manifest.findings.some(isError))) trusted.push(manifest);
    if (manifest.findings.length > 0) for (const each of manifest.findings.splice(0)) findings.push(each);
  }

  for (const manifest of readAll(withoutBuildFiles(sources, conversion !== undefined, findings), options, findings)) {
    if (options.skip?.some((kind) => isOfKind(manifest.header, kind))) {
      skipped++;
      // Its custom resources still need their schema.
      if (isDefinition(manifest)) supplied.definitions.push(manifest);
      continue;
    }
    headers.push(manifest.header);
    if (registry.isCustom(manifest)) {
      customResources.push(manifest);
      continue;
    }
    const isTrusted = registry.check(manifest, { upgradeRemoved: conversion !== undefined });
    if (isTrusted) checkServerRules(manifest, registry.minor);
    if (isTrusted && isDefinition(manifest)) {
      definitions.push(manifest);
      await (await import('./crd/index.js')).checkDefinition(manifest, registry);
    }
    finish(manifest, isTrusted);
  }

  let schemas: CustomSchemas | undefined;
  const customSchemas = async (): Promise<CustomSchemas> =>
    (schemas ??= (await import('./crd/index.js')).CustomSchemas.load(definitions, supplied.definitions, registry));
  for (const manifest of customResources) {
    const hasSoundMetadata = registry.checkMetadata(manifest);
    const verdict = await (await customSchemas()).check(manifest);
    if (hasSoundMetadata) checkServerRules(manifest, registry.minor);
    if (verdict === 'unchecked') unchecked.push(manifest.header);
    finish(manifest, hasSoundMetadata && verdict !== 'invalid');
  }

  placeInNamespaces(
    headers,
    options.namespace,
    ({ apiVersion, kind }) => registry.isNamespaced(apiVersion, kind) ?? schemas?.isNamespaced(apiVersion, kind),
  );
  const { identical, differing } = findDuplicates(headers, conversion?.uses ?? (() => false), findings);
  if (headers.length + skipped === 0 && !findings.some(isError))
    findings.push(finding('no-objects', undefined, 'found no Kubernetes object in the input'));

  const countsOnce = (header: ObjectHeader | undefined): boolean => !header || !identical.has(header);
  return {
    registry,
    customSchemas,
    manifests: trusted.filter(({ header }) => countsOnce(header) && !differing.has(header)),
    findings: findings.filter((each) => countsOnce(objectOf(each))),
    tally: {
      objects: headers.length - identical.size,
      skipped,
      notChecked: unchecked.filter(countsOnce).length,
      kubernetesVersion: registry.version,
    },
  };
}

function* readAll(sources: readonly Source[], { onProgress }: CommonOptions, findings: Finding[]): Generator<Manifest> {
  const total = sources.reduce((sum, { text }) => sum + text.length, 0);
  let done = 0;
  for (const source of sources) {
    for (const document of isReadable(source, findings) ? splitDocuments(source) : []) {
      yield* readDocument(document, findings);
      onProgress?.(done + document.end, total);
    }
    done += source.text.length;
  }
}

function isOfKind({ apiVersion, kind }: ObjectHeader, wanted: string): boolean {
  return wanted.toLowerCase() === (wanted.includes('/') ? `${apiVersion}/${kind}` : kind).toLowerCase();
}

/** Gives the default namespace to the objects that name none, and takes it from those that are cluster-wide. */
function placeInNamespaces(
  headers: readonly ObjectHeader[],
  chosen: string | undefined,
  isNamespaced: (header: ObjectHeader) => boolean | undefined,
): void {
  const named = new Set<string>();
  const homeless: ObjectHeader[] = [];
  for (const header of headers) {
    if (isNamespaced(header) === false) header.namespace = undefined;
    else if (header.namespace === undefined) homeless.push(header);
    else named.add(header.namespace);
  }
  const fallback = chosen ?? (named.size === 1 ? [...named][0] : 'default');
  for (const header of homeless) header.namespace = fallback;
}
