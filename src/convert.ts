import { CRD_RULE_CODES } from './diagnostics/catalogue/crd.js';
import { RULE_CODES } from './diagnostics/catalogue/rule.js';
import type { Finding } from './diagnostics/finding.js';
import { outcomeOf, type Outcome } from './diagnostics/outcome.js';
import type { Source } from './input/source.js';
import type { CommonOptions } from './options.js';
import { sortedBy } from './support/collections.js';
import type { CplnOptions } from './targets/cpln/options.js';
import type { Plan } from './targets/cpln/plan.js';
import type { HelmOptions } from './targets/helm/options.js';
import type { OutputFile } from './targets/output-file.js';
import { examine } from './validate/examine.js';

export interface ConvertOptions extends CommonOptions, CplnOptions, HelmOptions {
  /** By default `cpln`. */
  readonly to?: 'cpln' | 'helm' | 'dhall';
  /** Give what did convert even when the run fails. */
  readonly keepGoing?: boolean;
}

/** When the run fails, there are no resources, text or files, unless `keepGoing` is set. */
export interface Conversion extends Outcome {
  readonly resources: readonly { readonly kind: string; readonly name: string }[];
  text(): string;
  files(): OutputFile[];
  readonly plan?: Plan;
  migrationReport?(): Promise<string>;
}

export async function convert(sources: readonly Source[], options: ConvertOptions = {}): Promise<Conversion> {
  const { registry, customSchemas, refused, findings, tally, ...examined } = await examine(sources, options, { uses: () => true });
  softenRules(findings);
  const manifests = sortedBy(examined.manifests, (m) => `${m.namespace} ${m.kind} ${m.name} ${m.header.apiVersion}`);
  const input = { manifests, refused, schemas: registry, customSchemas, findings };
  let files: OutputFile[] = [];
  if (options.to === 'helm') files = await (await import('./targets/helm/index.js')).toHelm(input, options);
  if (options.to === 'dhall') files = await (await import('./targets/dhall/index.js')).toDhall(input);
  const outcome = outcomeOf([...findings, ...manifests.flatMap((manifest) => manifest.findings)], tally, options);
  return Object.assign(outcome, { resources: [], text: () => '', files: () => (outcome.ok || options.keepGoing ? files : []) });
}

function softenRules(findings: Finding[]): void {
  for (const each of findings)
    if (each.severity === 'error' && (each.code in RULE_CODES || each.code in CRD_RULE_CODES)) each.severity = 'warning';
}
