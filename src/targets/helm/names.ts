import type { Manifest } from '../../kubernetes/manifest.js';
import { isObject } from '../../support/json.js';

/** Lower-case letters, digits and single dashes. */
export function slug(text: string, most: number): string {
  return text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, '-')
    .slice(0, most)
    .replace(/^-|-$/g, '');
}

/** An object's name without kustomize's hash, which changes whenever the content does. */
export function lastingName({ kind, name, written: { metadata } }: Manifest): string {
  if (name === '' && isObject(metadata) && typeof metadata.generateName === 'string') return metadata.generateName;
  return kind === 'ConfigMap' || kind === 'Secret' ? name.replace(/(?<=.)-[245-9bcdfghkmt]{10}$/, '') : name;
}

/** As `lastingName`, and without the chart's name before it. */
export function shortName(manifest: Manifest, chart: string): string {
  const name = lastingName(manifest);
  return name.startsWith(`${chart}-`) && /[a-z]/.test(name.charAt(chart.length + 1))
    ? name.slice(chart.length + 1)
    : name;
}
