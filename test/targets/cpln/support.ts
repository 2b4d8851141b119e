import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { convert } from '../../../src/index.js';
import { source } from '../../support.js';

const ROOT = resolve(import.meta.dirname, '../../../test_data/cpln');

/** Each folder has an `input.yaml`, perhaps `flags.txt`, and the expected `output.yaml` and `diagnostics.txt`. */
export const FIXTURES = readdirSync(ROOT).map((name) => ({ name, folder: join(ROOT, name) }));

export function flagsOf(folder) {
  const file = join(folder, 'flags.txt');
  return existsSync(file) ? readFileSync(file, 'utf8').trim().split(/\s+/) : [];
}

/** A fixture's flags as the options of `convert`. */
export function optionsOf(folder) {
  const texts = ['gvc', 'org', 'prefix', 'protocol', 'default-cpu', 'default-memory'];
  const { values } = parseArgs({
    args: flagsOf(folder),
    options: {
      ...Object.fromEntries(texts.map((name) => [name, { type: 'string' }])),
      format: { type: 'string', short: 'o' },
      location: { type: 'string', multiple: true },
      'short-names': { type: 'boolean' },
    },
  });
  const nameOf = (flag) => (flag === 'location' ? 'locations' : flag.replace(/-(.)/, (_, next) => next.toUpperCase()));
  return Object.fromEntries(Object.entries(values).map(([flag, value]) => [nameOf(flag), value]));
}

export function object(apiVersion, kind, name, body = {}, metadata = {}) {
  return { apiVersion, kind, metadata: { name, ...metadata }, ...body };
}

/** A pod template labelled `app: name`, whose first container is called `main` and has limits. */
export function template(name, { container = {}, containers = [], pod = {} } = {}) {
  const main = { name: 'main', image: `example.com/${name}:1`, resources: { limits: { cpu: 1, memory: '1Gi' } } };
  return {
    metadata: { labels: { app: name } },
    spec: { containers: [{ ...main, ...container }, ...containers], ...pod },
  };
}

export function workload(kind, name, { spec = {}, metadata = {}, ...parts } = {}) {
  const body = { spec: { selector: { matchLabels: { app: name } }, template: template(name, parts), ...spec } };
  return object('apps/v1', kind, name, body, metadata);
}

export const deployment = (name, parts) => workload('Deployment', name, parts);

export function service(name, app, ports, spec = {}, metadata = {}) {
  return object('v1', 'Service', name, { spec: { selector: { app }, ports, ...spec } }, metadata);
}

/** Converts objects or YAML text into the gvc `demo`, and adds ways to look at the result. */
export async function converted(content, options = {}) {
  const conversion = await convert([source(content)], { gvc: 'demo', ...options });
  const all = (kind) => conversion.resources.filter((resource) => resource.kind === kind);
  const spec = (name) => all('workload').find((each) => each.name === name)?.spec;
  const said = (severity) =>
    conversion.diagnostics.filter((each) => each.severity === severity).map(({ code, path }) => `${code} ${path}`);
  return Object.assign(conversion, {
    all,
    spec,
    container: (name, container = 'main') => spec(name).containers.find((each) => each.name === container),
    errors: said('error'),
    warnings: said('warning'),
    notes: said('note'),
  });
}
