import { finding, type Finding } from '../../diagnostics/finding.js';
import type { Manifest } from '../../kubernetes/manifest.js';
import type { Namespace } from '../../kubernetes/types.generated.js';
import { toYaml } from '../../support/yaml-text.js';
import type { OutputFile } from '../output-file.js';
import type { TargetInput } from '../target.js';
import { bindValues } from './bind-values.js';
import type { Chart, ChartObject } from './chart.js';
import { FileNames } from './file-names.js';
import { followReferences } from './follow-references.js';
import { helpersFile } from './helpers.js';
import { checkInstall } from './install-checks.js';
import { Keys } from './keys.js';
import { addStandardLabels } from './labels.js';
import { memoryFile, readMemory } from './memory.js';
import { slug } from './names.js';
import type { HelmOptions } from './options.js';
import { separateReleases } from './release-label.js';
import { Release } from './release.js';
import { printTemplate, within } from './template.js';
import { userFiles } from './user-files.js';
import { CREATE_NAMESPACE } from './value-table.js';
import { valuesSchema } from './values-schema.js';
import { Values } from './values.js';

const HELM_FILE_LIMIT = 5 * 2 ** 20;

/** A chart that, with its default values and its secrets file, renders the input again. */
export async function toHelm(
  { manifests, schemas, findings }: TargetInput,
  options: HelmOptions,
): Promise<OutputFile[]> {
  const { readExisting = () => undefined, releaseNames = false } = options;
  const memory = readMemory(readExisting, findings);
  const release = new Release(manifests, releaseNames);
  const chart: Chart = {
    name: memory?.name ?? (slug(options.chartName ?? '', 50) || 'chart'),
    namespace: release.namespace,
    keys: new Keys(memory?.keys ?? {}),
    values: new Values(),
    secrets: new Values(),
    containerKeys: new Map(),
  };

  const all = manifests.map((manifest): ChartObject => {
    const isCustom = schemas.isCustom(manifest);
    return { manifest, isCustom, tree: followReferences(manifest, isCustom, release) };
  });
  for (const manifest of manifests) checkInstall(manifest, release);
  if (release.namespace === undefined && manifests.some(({ namespace }) => namespace !== ''))
    findings.push(
      finding('several-namespaces', undefined, 'the input has several namespaces, so the chart keeps them'),
    );

  const objects = all.filter(({ manifest }) => !isDefinition(manifest));
  if (releaseNames) separateReleases(objects);
  bindValues(objects, chart);
  addStandardLabels(objects, chart.name);

  const names = new FileNames(chart.name, chart.namespace === undefined);
  const generated = all.map((object) =>
    isDefinition(object.manifest)
      ? { path: names.definition(object.manifest), content: toYaml(object.manifest.written) }
      : { path: names.template(object.manifest), content: templateOf(object, chart) },
  );
  const files = [
    ...(await userFiles(chart, readExisting, findings)),
    { path: 'values.schema.json', content: valuesSchema(chart) },
    { path: 'templates/_helpers.tpl', content: helpersFile(chart.name) },
    ...generated,
    memoryFile({ name: chart.name, keys: chart.keys.given }),
  ];
  for (const file of files) checkSize(file, findings);
  return files;
}

function isDefinition({ kind, group }: Manifest): boolean {
  return kind === 'CustomResourceDefinition' && group === 'apiextensions.k8s.io';
}

function templateOf({ manifest, tree }: ChartObject, chart: Chart): string {
  const template = printTemplate(tree);
  if (manifest.kind !== 'Namespace' || manifest.name !== chart.namespace) return template;
  manifest
    .root<Namespace>()
    .at('kind')
    .report('own-namespace', "this becomes the release's Namespace, which Helm needs before it installs");
  const values = chart.values.section('namespace');
  values.set(CREATE_NAMESPACE.key, true, CREATE_NAMESPACE.about);
  return within(`if ${values.reference(CREATE_NAMESPACE.key)}`, template, '');
}

function checkSize({ path, content, secret }: OutputFile, findings: Finding[]): void {
  const isLoaded = !secret && !path.startsWith('.');
  if (isLoaded && content.length > HELM_FILE_LIMIT / 3 && Buffer.byteLength(content) > HELM_FILE_LIMIT)
    findings.push(finding('chart-too-large', undefined, `${path} is over the 5 MiB that Helm reads of one file`));
}
