import { isDefinition, type Manifest } from '../../kubernetes/manifest.js';
import type { Namespace } from '../../kubernetes/types.generated.js';
import { toYaml } from '../../support/yaml-text.js';
import type { SchemaRegistry } from '../../validate/schemas/registry.js';
import type { OutputFile } from '../output-file.js';
import { bindValues } from './bind-values.js';
import type { Chart } from './chart.js';
import { FileNames } from './file-names.js';
import { followReferences } from './follow-references.js';
import { standardLabeller } from './labels.js';
import { keysOfObjects } from './object-keys.js';
import { releaseLabeller } from './release-label.js';
import type { Release } from './release.js';
import { printTemplate, within } from './template.js';
import { CREATE_NAMESPACE } from './value-table.js';

/** A file for each object. It fills the chart's values on the way. */
export function filesOfObjects(
  manifests: readonly Manifest[],
  schemas: SchemaRegistry,
  release: Release,
  chart: Chart,
): OutputFile[] {
  const custom = new Set(manifests.filter((manifest) => schemas.isCustom(manifest)));
  const builtIn = manifests.filter((manifest) => !custom.has(manifest));
  const keys = keysOfObjects(builtIn, chart);
  const addStandardLabels = standardLabeller(builtIn, custom, chart.name);
  const addReleaseLabel = release.inventory.releaseNames ? releaseLabeller(builtIn) : undefined;

  // One object at a time, so that its tree is garbage before the next is made.
  const contentOf = (manifest: Manifest): string => {
    const tree = followReferences(manifest, custom.has(manifest), release);
    if (isDefinition(manifest)) return toYaml(manifest.written);
    if (!custom.has(manifest)) addReleaseLabel?.(manifest, tree);
    const key = keys.get(manifest);
    if (key !== undefined) bindValues(manifest, tree, key, chart);
    addStandardLabels(manifest, tree);
    const isOwnNamespace = manifest.kind === 'Namespace' && manifest.name === chart.namespace;
    return isOwnNamespace ? optionalNamespace(manifest, printTemplate(tree), chart) : printTemplate(tree);
  };
  const inOrderOfValues = [...manifests.filter((manifest) => !keys.has(manifest)), ...keys.keys()];
  const contents = new Map(inOrderOfValues.map((manifest) => [manifest, contentOf(manifest)]));

  const names = new FileNames(chart.name, chart.namespace === undefined);
  return manifests.map((manifest) => ({
    path: isDefinition(manifest) ? names.definition(manifest) : names.template(manifest),
    content: contents.get(manifest) ?? '',
  }));
}

function optionalNamespace(manifest: Manifest, template: string, chart: Chart): string {
  const kind = manifest.root<Namespace>().at('kind');
  kind.report('own-namespace', "this becomes the release's Namespace, which Helm needs before it installs");
  const values = chart.values.section('namespace');
  values.set(CREATE_NAMESPACE.key, true, CREATE_NAMESPACE.about);
  return within(`if ${values.reference(CREATE_NAMESPACE.key)}`, template, '');
}
