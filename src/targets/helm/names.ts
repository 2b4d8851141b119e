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

/** `shop-web` is just `web` in the chart `shop`. */
export function withoutChart(name: string, chart: string): string {
  const rest = name.slice(chart.length + 1);
  return name.startsWith(`${chart}-`) && /^[a-z]/.test(rest) ? rest : name;
}
