import type { Field } from '../../kubernetes/field.js';
import type { ObjectMeta, OwnerReference } from '../../kubernetes/types.generated.js';
import { canonicalText } from '../../support/json.js';
import { quoted } from '../../support/words.js';
import {
  each,
  everyItem,
  everyKey,
  invalid,
  missing,
  optional,
  refuse,
  required,
  within,
  type Format,
} from './checks.js';
import {
  annotationKey,
  asPrefix,
  dnsLabel,
  labelValue,
  pathSegment,
  qualifiedName,
  splitApiVersion,
} from './formats.js';

const MAX_ANNOTATION_BYTES = 256 * 1024;
const STANDARD_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

export interface MetadataTraits {
  /** The server discards the namespace of such a kind. */
  readonly clusterWide?: boolean;
  /** Whether a finalizer may do without a domain. */
  readonly bareFinalizers?: boolean;
  readonly nameIsOptional?: boolean;
}

export function checkMetadata(metadata: Field<ObjectMeta | undefined>, format: Format, traits: MetadataTraits): void {
  const { name, generateName, finalizers } = metadata.value ?? {};
  if (!name && !generateName && !traits.nameIsOptional) missing(metadata.at('name'), 'unless generateName is set');
  optional(metadata, 'name', format);
  if (generateName) {
    const prefixFault = format(format === pathSegment ? `${generateName}a` : asPrefix(generateName));
    const complaint = prefixFault ?? format(storedName(metadata.value));
    if (complaint && (prefixFault || !name)) invalid(metadata, 'generateName', complaint);
  }
  if (!traits.clusterWide) optional(metadata, 'namespace', dnsLabel);
  checkLabelsAndAnnotations(metadata);
  within(metadata, 'ownerReferences', checkOneController);
  each(metadata, 'ownerReferences', checkOwner);
  everyItem(metadata, 'finalizers', traits.bareFinalizers ? qualifiedName : finalizerName);
  if (finalizers?.includes('orphan') && finalizers.includes('foregroundDeletion')) {
    invalid(metadata, 'finalizers', 'must not hold both "orphan" and "foregroundDeletion"');
  }
}

/** The name, or one like that which the server makes from `generateName`. */
export function storedName(metadata: ObjectMeta | undefined): string {
  return metadata?.name || `${metadata?.generateName?.slice(0, 58) ?? ''}xxxxx`;
}

export function checkLabelsAndAnnotations(metadata: Field<ObjectMeta | undefined>): void {
  within(metadata, 'labels', checkLabels);
  everyKey(metadata, 'annotations', annotationKey);
  within(metadata, 'annotations', checkAnnotationSize);
}

/** The metadata in a template for claims. */
export function checkOnlyLabelsAndAnnotations(metadata: Field<ObjectMeta>): void {
  checkLabelsAndAnnotations(metadata);
  for (const key of Object.keys(metadata.value) as (keyof ObjectMeta)[]) {
    const isSet = metadata.value[key] || key === 'deletionGracePeriodSeconds';
    if (isSet && key !== 'labels' && key !== 'annotations')
      metadata.at(key).report('forbidden-field', `"${key}" must not be set here: only labels and annotations can be`);
  }
}

export function checkLabels(labels: Field<Record<string, string>>): void {
  for (const key in labels.value) {
    const keyFault = qualifiedName(key);
    if (keyFault) labels.entry(key).report('invalid-value', `the label key ${quoted(key)} ${keyFault}`);
    const value = labels.value[key] ?? '';
    const valueFault = labelValue(value);
    if (valueFault) labels.entry(key).report('invalid-value', `the label value ${quoted(value)} ${valueFault}`);
  }
}

export function finalizerName(name: string): string | undefined {
  const isKnown = name.includes('/') || STANDARD_FINALIZERS.includes(name);
  return qualifiedName(name) ?? (isKnown ? undefined : 'must have a domain, as in "example.com/cleanup"');
}

function checkAnnotationSize(annotations: Field<Record<string, string>>): void {
  let bytes = 0;
  for (const key in annotations.value) bytes += key.length + Buffer.byteLength(annotations.value[key] ?? '');
  if (bytes > MAX_ANNOTATION_BYTES) refuse(annotations, `must hold at most 256 KiB in all, not ${bytes} bytes`);
}

function checkOwner(owner: Field<OwnerReference>): void {
  required(owner, 'apiVersion', (text) =>
    splitApiVersion(text)?.version ? undefined : 'must be VERSION or GROUP/VERSION',
  );
  required(owner, 'kind');
  required(owner, 'name');
  required(owner, 'uid');
  if (owner.value.kind === 'Event' && owner.value.apiVersion === 'v1') invalid(owner, 'kind', 'cannot own an object');
}

function checkOneController(owners: Field<OwnerReference[]>): void {
  const controllers = owners.items().filter(({ value }) => value.controller);
  for (const other of controllers) {
    // The server drops a repeat of the same reference.
    if (canonicalText({ ...other.value }) !== canonicalText({ ...controllers[0]?.value }))
      invalid(other, 'controller', 'is allowed for only one owner');
  }
}
