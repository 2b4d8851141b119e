import type { Field } from '../../../kubernetes/field.js';
import type { ObjectMeta } from '../../../kubernetes/types.generated.js';
import type { JsonObject } from '../../../support/json.js';
import { atLeast, required, type Format } from '../../rules/checks.js';
import { letterFirstLabel, pathSegment, splitApiVersion } from '../../rules/formats.js';
import { checkMetadata } from '../../rules/metadata.js';
import { reportWrongType } from '../../schemas/wording.js';
import type { SchemaRegistry } from '../../schemas/registry.js';
import { withValue } from '../../cursors.js';

export const kindName: Format = (text) => letterFirstLabel(text.toLowerCase())?.replace('lower-case ', '');

const TYPE_FIELDS: Readonly<Record<string, Format>> = {
  apiVersion: (text) => (splitApiVersion(text) ? undefined : 'must have at most one "/"'),
  kind: kindName,
};

/** An object marked `x-kubernetes-embedded-resource` has the type and metadata of a resource, but needs no name. */
export function checkEmbeddedResource(resource: Field<JsonObject>, registry: SchemaRegistry): void {
  for (const [name, format] of Object.entries(TYPE_FIELDS)) {
    const field = resource.at(name);
    if (field.value !== undefined && typeof field.value !== 'string') reportWrongType(field, { type: 'string' });
    else required(resource as Field<Record<string, string>>, name, format);
  }
  const field = resource.at('metadata');
  let metadata = field.value as ObjectMeta | null | undefined;
  if (metadata === null || !registry.checkObjectMeta(field, (copy) => (metadata = copy)) || !metadata) return;
  const cleared = withValue(field, metadata);
  checkMetadata(cleared, pathSegment, { nameIsOptional: true, bareFinalizers: true });
  atLeast(cleared, 'generation', 0);
}
