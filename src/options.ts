import type { Source } from './input/source.js';

/** What `validate` and `convert` both take. */
export interface CommonOptions {
  /** Which bundled schemas, such as `1.32`. The newest by default. */
  readonly kubernetesVersion?: string;
  /** More schemas: CustomResourceDefinitions, or a cluster's own OpenAPI document. */
  readonly schemas?: readonly Source[];
  /** Kinds to leave out, as `Kind` or `group/version/Kind`. */
  readonly skip?: readonly string[];
  /** Codes of warnings and notes to hide. */
  readonly ignore?: readonly string[];
  /** For objects that name none. By default the only namespace that the input names, else `default`. */
  readonly namespace?: string;
  /** Warnings fail the run too. */
  readonly strict?: boolean;
  /** Called as documents are read, with the characters done and the characters in all. */
  readonly onProgress?: (done: number, total: number) => void;
}
