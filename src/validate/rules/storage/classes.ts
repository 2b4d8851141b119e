import type { Field } from '../../../kubernetes/field.js';
import type { StorageClass, TopologySelectorTerm, VolumeAttributesClass } from '../../../kubernetes/types.generated.js';
import {
  distinct,
  each,
  everyKey,
  hasEntries,
  missing,
  optional,
  refuse,
  Repeats,
  required,
  within,
} from '../checks.js';
import { annotationKey, notEmpty, qualifiedName } from '../formats.js';

const MAX_PARAMETERS = 512;
const MAX_PARAMETER_BYTES = 256 * 1024;

export function checkStorageClass(storageClass: Field<StorageClass>): void {
  required(storageClass, 'provisioner', annotationKey);
  everyKey(storageClass, 'parameters', notEmpty);
  within(storageClass, 'parameters', checkParameterSize);
  optional(storageClass, 'reclaimPolicy', ['Delete', 'Retain']);
  each(storageClass, 'allowedTopologies', checkTopology, new Repeats());
}

export function checkAttributesClass(attributes: Field<VolumeAttributesClass>): void {
  required(attributes, 'driverName', annotationKey);
  if (!hasEntries(attributes.value.parameters)) missing(attributes.at('parameters'));
  everyKey(attributes, 'parameters', notEmpty);
  within(attributes, 'parameters', checkParameterSize);
}

function checkParameterSize(parameters: Field<Record<string, string>>): void {
  const entries = Object.entries(parameters.value);
  if (entries.length > MAX_PARAMETERS || Buffer.byteLength(entries.flat().join('')) > MAX_PARAMETER_BYTES) {
    refuse(parameters, `must have at most ${MAX_PARAMETERS} entries, of 256 KiB in all`);
  }
}

function checkTopology(term: Field<TopologySelectorTerm>, terms: Repeats): void {
  required(term, 'matchLabelExpressions');
  each(term, 'matchLabelExpressions', (requirement) => {
    required(requirement, 'key', qualifiedName);
    required(requirement, 'values');
    const values = new Repeats();
    each(requirement, 'values', (value) => values.check(value));
  });
  distinct(term, 'matchLabelExpressions', 'key');
  const requirements = term.value.matchLabelExpressions?.map(({ key, values }) =>
    JSON.stringify([key, values?.toSorted()]),
  );
  terms.check(term, requirements?.sort().join() ?? '');
}
