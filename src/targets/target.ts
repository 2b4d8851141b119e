import type { Finding, ObjectHeader } from '../diagnostics/finding.js';
import type { Manifest } from '../kubernetes/manifest.js';
import type { CustomSchemas } from '../validate/crd/index.js';
import type { SchemaRegistry } from '../validate/schemas/registry.js';

/** What every target starts from. A target reports through the manifests' cursors, and never throws or prints. */
export interface TargetInput {
  /** The objects that passed the schema stage, each once, sorted by namespace, kind, name and API version. */
  readonly manifests: readonly Manifest[];
  /** The objects that did not pass it, and have their errors already. */
  readonly refused: readonly ObjectHeader[];
  readonly schemas: SchemaRegistry;
  readonly customSchemas: () => Promise<CustomSchemas>;
  /** Takes the findings that belong to no object. */
  readonly findings: Finding[];
}
