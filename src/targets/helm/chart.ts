import type { Keys } from './keys.js';
import type { Values } from './values.js';

/** A chart in the making. */
export interface Chart {
  readonly name: string;
  /** The input's only namespace, which becomes the release's. */
  readonly namespace: string | undefined;
  readonly keys: Keys;
  readonly values: Values;
  readonly secrets: Values;
  /** Each key of the values that belongs to objects, with the keys of the containers under it. */
  readonly containerKeys: Map<string, string[]>;
}
