import { count } from '../../support/words.js';
import type { Summary } from '../diagnostic.js';

/** `3 objects checked against Kubernetes 1.34: 0 errors, 1 warning` */
export function checkedLine(summary: Summary): string {
  const { objects, errors, warnings, notes, skipped, notChecked, kubernetesVersion } = summary;
  const tally = [count(errors, 'error'), count(warnings, 'warning'), notes > 0 && count(notes, 'note')];
  const exceptions = [
    skipped > 0 && `${skipped} skipped`,
    notChecked > 0 && `${notChecked} not checked, for want of a schema`,
  ].filter(Boolean);
  const schemas = kubernetesVersion === '' ? 'read' : `checked against Kubernetes ${kubernetesVersion}`;
  const aside = exceptions.length > 0 ? ` (${exceptions.join('; ')})` : '';
  return `${count(objects, 'object')} ${schemas}${aside}: ${tally.filter(Boolean).join(', ')}`;
}
