import { hash } from 'node:crypto';
import { finding, type Finding } from '../../diagnostics/finding.js';
import { formatPath } from '../../diagnostics/path.js';
import { isObject, mapValues, type Json } from '../../support/json.js';
import { yamlScalar } from '../../support/yaml-text.js';
import type { OutputFile } from '../output-file.js';
import type { Chart } from './chart.js';
import { MEMORY_FOLDER } from './memory.js';
import type { Clash, Fingerprint } from './merge/three-way.js';
import type { ReadFile } from './options.js';
import { SECRETS_FILE } from './secrets.js';
import type { Values } from './values.js';

/** The slash spares a `templates/secrets.yaml` of the user's. */
const HELM_GUARDS = [`/${SECRETS_FILE}`, '.kubeferry*'];
const GIT_GUARDS = [`/${SECRETS_FILE}`, `/${MEMORY_FOLDER}/${SECRETS_FILE}`, '/.kubeferry-files.secret'];
const CLUTTER = ['.git/', '.gitignore', '.DS_Store', '*.swp', '*.bak', '*.orig', '*~'];

const VALUES_HEADER = `# Default values. Edit freely: when the chart is generated again, your changes and comments stay,
# and the values that you left alone follow the manifests.
`;
const TEMPLATES_REMARK =
  '# A default that names .Release is rendered as a template, and so is what you put in its place.\n';
const SECRETS_HEADER = `# Secret values. Keep this file out of version control, and pass it to Helm:
#   helm install RELEASE CHART -f CHART/${SECRETS_FILE}
`;

const CLASHES: Readonly<Record<Clash['reason'], string>> = {
  changed: 'has changed in the manifests too, and your edit stays',
  removed: 'is no longer in the manifests, and your edit stays',
  anchored: 'has changed in the manifests, but stays since it is tied to a YAML anchor',
};

/** The files that the user may edit, each with the edits that it has now. */
export async function userFiles(chart: Chart, read: ReadFile, findings: Finding[]): Promise<OutputFile[]> {
  const merge = async (path: string, header: string, values: Values, print?: Fingerprint): Promise<OutputFile[]> => {
    const body = values.print();
    const next = header + (body.includes('{{ .Release.') ? TEMPLATES_REMARK : '') + body;
    const nextBase = print ? next.slice(0, next.length - body.length) + values.print(print) : next;
    const [basePath, secret] = [`${MEMORY_FOLDER}/${path}`, print !== undefined];
    const [current, base] = [read(path), read(basePath)];
    const merged = await keepEdits({ path, current, base, next, nextBase, print }, findings);
    // Should the run go on despite a failed merge, the base must not move either.
    return [
      { path, content: merged ?? current ?? '', secret, merged: true },
      { path: basePath, content: merged === undefined ? (base ?? '') : nextBase, secret, merged: true },
    ];
  };
  const hasSecrets = !chart.secrets.isEmpty || read(SECRETS_FILE) !== undefined;
  return [
    { path: 'Chart.yaml', content: read('Chart.yaml') ?? chartFile(chart.name), merged: true },
    ignoreFile('.helmignore', HELM_GUARDS, CLUTTER, read),
    ignoreFile('.gitignore', GIT_GUARDS, [], read),
    ...(await merge('values.yaml', VALUES_HEADER, chart.values)),
    ...(hasSecrets ? await merge(SECRETS_FILE, SECRETS_HEADER, chart.secrets, digests) : []),
  ];
}

function chartFile(name: string): string {
  return `apiVersion: v2
name: ${yamlScalar(name)}
description: A Helm chart for ${name}
type: application
version: 0.1.0
`;
}

/** Once the file is the user's, only the lines that guard secrets are put back. */
function ignoreFile(path: string, guards: readonly string[], others: readonly string[], read: ReadFile): OutputFile {
  const current = read(path) ?? '';
  const lines = new Set(current.split(/\r?\n/));
  const missing = current === '' ? [...guards, ...others] : guards.filter((line) => !lines.has(line));
  const gap = missing.length > 0 && /[^\n]$/.test(current) ? '\n' : '';
  return { path, content: current + gap + missing.map((line) => `${line}\n`).join(''), merged: true };
}

function digests(value: Json): Json {
  if (typeof value === 'string') return `sha256-${hash('sha256', value)}`;
  return isObject(value) ? mapValues(value, digests) : value;
}

interface Versions {
  readonly path: string;
  readonly current: string | undefined;
  /** What the last run generated, and what this one does, each as `print` has it. */
  readonly base: string | undefined;
  readonly nextBase: string;
  readonly next: string;
  readonly print: Fingerprint | undefined;
}

async function keepEdits(
  { path, current, base, next, nextBase, print }: Versions,
  findings: Finding[],
): Promise<string | undefined> {
  if (current === undefined || current === base || current === next) return next;
  if (base === nextBase) return current;
  const { mergeYaml } = await import('./merge/index.js');
  const result = mergeYaml({ base: base ?? '', current, next }, print);
  if ('problem' in result) {
    findings.push(finding('chart-unreadable', undefined, `the chart's ${path} ${result.problem}`));
    return undefined;
  }
  for (const clash of result.clashes)
    findings.push(finding('edit-kept', undefined, `${formatPath(clash.path)} in ${path} ${CLASHES[clash.reason]}`));
  return result.text;
}
