import { CRD_RULE_CODES } from './diagnostics/catalogue/crd.js';
import { RULE_CODES } from './diagnostics/catalogue/rule.js';
import { isError, objectOf, type ObjectHeader } from './diagnostics/finding.js';
import { outcomeOf, type Outcome } from './diagnostics/outcome.js';
import type { Source } from './input/source.js';
import type { Manifest } from './kubernetes/manifest.js';
import type { CommonOptions } from './options.js';
import { sortedBy } from './support/collections.js';
import { canonicalText } from './support/json.js';
import type { CplnOptions } from './targets/cpln/options.js';
import type { Plan } from './targets/cpln/plan.js';
import type { Resource } from './targets/cpln/resources.js';
import type { HelmOptions } from './targets/helm/options.js';
import type { OutputFile } from './targets/output-file.js';
import type { TargetInput } from './targets/target.js';
import { examine } from './validate/examine.js';

export interface ConvertOptions extends CommonOptions, CplnOptions, HelmOptions {
  /** By default `cpln`. */
  readonly to?: 'cpln' | 'helm' | 'dhall';
  /** Give what did convert even when the run fails. */
  readonly keepGoing?: boolean;
}

/** When the run fails, there are no resources, text or files, unless `keepGoing` is set. */
export interface Conversion extends Outcome {
  /** Control Plane's resources, in the order in which they must be applied. None for the other targets. */
  readonly resources: readonly Resource[];
  /** The resources as one stream, in the chosen `format`. */
  text(): string;
  /** The same text in parts, which spares the memory for a large one. */
  textParts(): Iterable<string>;
  /** The output as files for a folder. */
  files(): OutputFile[];
  /** For Control Plane, the gvcs and the state of each workload. */
  readonly plan?: Plan;
  /** For Control Plane, a Markdown page to review before applying. */
  migrationReport?(): Promise<string>;
}

/** Converts the objects in `sources`. It throws only an `OptionError`. */
export async function convert(sources: readonly Source[], options: ConvertOptions = {}): Promise<Conversion> {
  if (options.to === 'helm' || options.to === 'dhall') {
    const { input, conclude } = await prepare(sources, options, () => true);
    const files =
      options.to === 'helm'
        ? await (await import('./targets/helm/index.js')).toHelm(input, options)
        : await (await import('./targets/dhall/index.js')).toDhall(input);
    const { outcome, isGiven } = conclude();
    return Object.assign(outcome, {
      resources: [],
      text: () => '',
      textParts: () => [],
      files: () => (isGiven ? files : []),
    });
  }

  const cpln = await import('./targets/cpln/index.js');
  const settings = new cpln.Settings(options);
  const { input, conclude } = await prepare(sources, options, cpln.isUsedKind);
  const result = await cpln.toCpln(input, settings);
  const { outcome, isGiven } = conclude();
  const resources = isGiven ? result.resources : [];
  const textParts = (): Iterable<string> => (isGiven ? cpln.renderStream(resources, options) : []);
  const assessments = cpln.assess(result.workloads.keys(), outcome.findings);
  return Object.assign(outcome, {
    resources,
    text: () => [...textParts()].join(''),
    textParts,
    files: () => cpln.renderFiles(resources, options),
    plan: {
      gvcs: result.gvcs,
      workloads: assessments.map(({ workload: { name, gvc }, status }) => ({ name, gvc, status })),
    },
    migrationReport: async () =>
      (await import('./targets/cpln/report/report.js')).migrationReport(outcome, assessments, result),
  });
}

interface Prepared {
  readonly input: TargetInput;
  /** Sums the run up once the target has reported, and says whether its output may be given. */
  readonly conclude: () => { outcome: Outcome; isGiven: boolean };
}

async function prepare(
  sources: readonly Source[],
  options: ConvertOptions,
  uses: (header: ObjectHeader) => boolean,
): Promise<Prepared> {
  const { registry, customSchemas, findings, tally, ...examined } = await examine(sources, options, {
    to: 'convert',
    uses,
  });
  for (const each of findings)
    if (isError(each) && (each.code in RULE_CODES || each.code in CRD_RULE_CODES)) each.severity = 'warning';

  // An unknown field may be a misspelt one that matters, so an object with any error is not converted.
  const faulty = new Set(
    findings
      .filter(isError)
      .map(objectOf)
      .filter((header) => header !== undefined),
  );
  const manifests = sortedBy(
    examined.manifests.filter(({ header }) => !faulty.has(header)),
    orderOf,
  );
  return {
    input: { manifests, refused: [...faulty], schemas: registry, customSchemas, findings },
    conclude() {
      for (const manifest of manifests) for (const each of manifest.findings) findings.push(each);
      const outcome = outcomeOf(findings, tally, options);
      return { outcome, isGiven: outcome.ok || options.keepGoing === true };
    },
  };
}

function orderOf({ namespace, kind, name, header, written }: Manifest): string {
  return `${namespace} ${kind} ${name} ${header.apiVersion} ${name === '' ? canonicalText(written) : ''}`;
}
