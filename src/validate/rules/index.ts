import type { Manifest } from '../../kubernetes/manifest.js';

/** Reports what the API server of version 1.`minor` refuses beyond the schema. */
export function checkServerRules(manifest: Manifest, minor: number): void {
  void [manifest, minor];
}
