import type { Finding } from '../diagnostics/finding.js';
import type { Manifest } from '../kubernetes/manifest.js';
import { valueAt } from '../support/value-at.js';
import { quoted } from '../support/words.js';

/**
 * A slip in the YAML of a Secret, such as `{a:value}`, can turn a value into a key, which findings would quote. So a
 * key is hidden where it does not look like one, or has no value of its own.
 */
export function withoutStrayValue(found: Finding, { kind, written }: Manifest): Finding {
  const { place, message } = found;
  if (kind !== 'Secret' || !place || !('path' in place)) return found;
  const key = place.path.at(-1);
  if (typeof key !== 'string' || (/^[-./\w]*$/.test(key) && valueAt(written, place.path) !== null)) return found;
  return { ...found, message: message.replaceAll(quoted(key), '"***"'), place: { ...place, hidesKey: true } };
}
