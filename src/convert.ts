import { Config } from './config/config.js';
import { omissionNote, omittedObjects, withoutIgnored } from './config/objects.js';
import { configure } from './config/options.js';
import { ABOUT_ABSENCE, asInConversion, stopsConversion } from './diagnostics/conversion-severity.js';
import { objectOf, type ObjectHeader } from './diagnostics/finding.js';
import { outcomeOf, type Outcome } from './diagnostics/outcome.js';
import { SOPS_MARK, type Source } from './input/source.js';
import type { Manifest } from './kubernetes/manifest.js';
import type { CommonOptions } from './options.js';
import { gather, sortedBy } from './support/collections.js';
import { canonicalText } from './support/json.js';
import { OptionError } from './support/option-error.js';
import { listed, quoted } from './support/words.js';
import type { Resource } from './targets/cpln/resources.js';
import { TARGETS } from './targets/index.js';
import type { TargetName, TargetOptions } from './targets/options.js';
import type { OutputFile } from './targets/output-file.js';
import type { Review } from './targets/review.js';
import type { Target, TargetInput, TargetOutput } from './targets/target.js';
import { examine, type Examination } from './validate/examine.js';
import { explainPlaceholders, unknownVariablesIn } from './validate/placeholders.js';

export interface ConvertOptions extends CommonOptions, TargetOptions {
  /** By default `cpln`. */
  readonly to?: TargetName;
  /** Give what did convert even when the run fails. */
  readonly keepGoing?: boolean;
}

/** When the run fails, there are no resources, text or files, unless `keepGoing` is set. */
export interface Conversion extends Outcome, Review {
  /** Control Plane's resources, in the order in which they must be applied. None for the other targets. */
  readonly resources: readonly Resource[];
  /** The resources as one stream, in the chosen `format`. */
  text(): string;
  /** The same text in parts, which spares the memory for a large one. */
  textParts(): Iterable<string>;
  /** The output as files for a folder. */
  files(): OutputFile[];
}

/** Converts the objects in `sources`. It throws only an `OptionError`. */
export async function convert(givenSources: readonly Source[], givenOptions: ConvertOptions = {}): Promise<Conversion> {
  const { sources: written, options, config } = await configure(givenSources, givenOptions);
  const target = await loadTarget(options.to ?? 'cpln');
  target.checkOptions?.(options);
  const encrypted = written.some(({ text }) => text.includes(SOPS_MARK))
    ? new (await import('./input/sops.js')).EncryptedObjects(written)
    : undefined;
  const sources = encrypted?.sources ?? written;
  const examined = await examine(sources, options, { to: 'convert', uses: (header) => target.uses(header) });
  const examination = encrypted?.settle(examined, target) ?? examined;
  if (config.hasErrors) return conversionOf(outcomeOf(config.findings, examination.tally, options), undefined);
  const answers = target.takesAnswers ? config : new Config();
  const input = inputOf(examination, answers);
  const output = await target.convert(input, options);
  answers.reportUnmatchedObjects(examination.headers);

  const findings = config.findings.concat(
    explainPlaceholders(input.findings),
    unknownVariablesIn(input.manifests),
    gather(input.manifests, (manifest) => manifest.findings),
  );
  // With `keepGoing` the output is given without the refused objects, so their absence does matter.
  const isAbsenceMoot = input.refused.length > 0 && !options.keepGoing;
  const notes = [...(target.notes ?? []), ...(isAbsenceMoot ? ABOUT_ABSENCE : [])];
  const graded = withoutIgnored(
    findings.map((each) => asInConversion(each, notes)),
    answers,
  );
  const outcome = outcomeOf(graded, examination.tally, options, sources);
  const isGiven = outcome.ok || (options.keepGoing && !config.hasErrors);
  const conversion = conversionOf(outcome, isGiven ? output : undefined);
  return Object.assign(conversion, output.review?.(outcome));
}

function conversionOf(outcome: Outcome, given: TargetOutput | undefined): Conversion {
  const textParts = (): Iterable<string> => given?.textParts?.() ?? [];
  return Object.assign(outcome, {
    resources: given?.resources ?? [],
    text: () => [...textParts()].join(''),
    textParts,
    files: () => given?.files() ?? [],
  });
}

function loadTarget(name: TargetName): Promise<Target<TargetOptions>> {
  if (Object.hasOwn(TARGETS, name)) return TARGETS[name]();
  throw new OptionError(`the target ${quoted(String(name))} is not ${listed(Object.keys(TARGETS), 'or')}`);
}

function inputOf(examination: Examination, config: Config): TargetInput {
  const { headers, skipped, manifests, registry, customSchemas } = examination;
  const omitted = omittedObjects(headers, config);
  const findings = examination.findings.filter((each) => !omitted.has(objectOf(each) as ObjectHeader));
  for (const header of omitted) findings.push(omissionNote(header));
  // An unknown field may be a misspelt one that matters, so an object with such an error is not converted at all.
  const refused = new Set(findings.filter(stopsConversion).flatMap((each) => objectOf(each) ?? []));
  const accepted = manifests.filter(({ header }) => !refused.has(header) && !omitted.has(header));
  return {
    manifests: sortedBy(accepted, orderOf),
    refused: [...refused],
    skipped,
    schemas: registry,
    customSchemas,
    findings,
    config,
  };
}

/** The output must not depend on the order of the input. Objects that have no name are told apart by their content. */
function orderOf({ namespace, kind, name, header, written }: Manifest): string {
  return `${namespace} ${kind} ${name} ${header.apiVersion} ${name === '' ? canonicalText(written) : ''}`;
}
