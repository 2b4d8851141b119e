import type { Manifest } from '../../kubernetes/manifest.js';
import type { JsonObject } from '../../support/json.js';
import type { SchemaRegistry } from '../schemas/registry.js';

export type Verdict = 'valid' | 'invalid' | 'unchecked';

export interface CustomSchema {
  /** An `openAPIV3Schema`, with no `$ref`. */
  readonly schema: JsonObject;
  /** A cluster may know fields that a bundled schema lacks. */
  readonly bundled: boolean;
}

/** Checks a CustomResourceDefinition that has passed the schema stage. */
export declare function checkDefinition(manifest: Manifest, registry: SchemaRegistry): Promise<void>;

export declare class CustomSchemas {
  /** `definitions` are the input's, which win over those `supplied` with `--schema`, which win over the bundled. */
  static load(definitions: readonly Manifest[], supplied: readonly Manifest[], registry: SchemaRegistry): CustomSchemas;
  /** `invalid` means that later stages cannot trust the object's types. */
  check(manifest: Manifest): Promise<Verdict>;
  schemaOf(apiVersion: string, kind: string): CustomSchema | undefined;
  isNamespaced(apiVersion: string, kind: string): boolean | undefined;
}
