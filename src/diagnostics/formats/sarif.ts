import { isAbsolute, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import { unique } from '../../support/collections.js';
import { VERSION } from '../../support/version.js';
import { CATALOGUE, type Code } from '../catalogue/index.js';
import type { Diagnostic } from '../diagnostic.js';
import { printable, printableJson } from './printable.js';
import { linesOf, subjectOf, type Format } from './report.js';

export const formatSarif: Format = ({ diagnostics }) => {
  const rules = unique(diagnostics.map(({ code }) => code))
    .sort()
    .map(ruleOf);
  return printableJson({
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'kubeferry', version: VERSION, rules } },
        columnKind: 'utf16CodeUnits',
        results: diagnostics.map(resultOf),
      },
    ],
  } satisfies Log);
};

function ruleOf(code: Code): ReportingDescriptor {
  const { severity, meaning, remedy } = CATALOGUE[code];
  return {
    id: code,
    shortDescription: { text: code },
    fullDescription: { text: meaning },
    help: { text: remedy },
    defaultConfiguration: { level: severity },
  };
}

function resultOf(diagnostic: Diagnostic): Result {
  // Plain text in SARIF can still hold a link, written `[text](target)`.
  const text = linesOf(diagnostic).map(printable).join('\n').replaceAll('](', '\\](');
  return { ruleId: diagnostic.code, level: diagnostic.severity, message: { text }, locations: locationsOf(diagnostic) };
}

function locationsOf(diagnostic: Diagnostic): Location[] | undefined {
  const { file, line, column, object } = diagnostic;
  if (file === undefined) return undefined;
  const region = line === undefined ? undefined : { startLine: line, startColumn: column };
  return [
    {
      physicalLocation: { artifactLocation: { uri: uriOf(file) }, region },
      logicalLocations: object && [{ fullyQualifiedName: subjectOf(diagnostic) }],
    },
  ];
}

function uriOf(file: string): string {
  return isAbsolute(file) ? pathToFileURL(file).href : file.split(sep).map(encodeURIComponent).join('/');
}
