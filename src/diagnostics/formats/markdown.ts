import { groupBy } from '../../support/collections.js';
import type { Severity } from '../catalogue/entry.js';
import type { Diagnostic } from '../diagnostic.js';
import { repeatKey } from './fold.js';
import { escapeMarkdown, inlineCode } from './markdown-text.js';
import { placeOf, subjectOf, type Format } from './report.js';
import { checkedLine } from './summary.js';

const HEADINGS: Readonly<Record<Severity, string>> = { error: 'Errors', warning: 'Warnings', note: 'Notes' };

export const formatMarkdown: Format = ({ ok, summary, diagnostics }) => {
  const sections = Object.entries(HEADINGS).flatMap(([severity, heading]) => {
    const found = diagnostics.filter((diagnostic) => diagnostic.severity === severity);
    const entries = Array.from(groupBy(found, repeatKey).values(), entry);
    return entries.length > 0 ? [`## ${heading}`, ...entries] : [];
  });
  return `${[`# kubeferry: ${ok ? 'passed' : 'failed'}`, escapeMarkdown(checkedLine(summary)), ...sections].join('\n\n')}\n`;
};

function entry(repeats: readonly Diagnostic[]): string {
  const [{ code, message, hint }] = repeats as [Diagnostic];
  const places = repeats
    .map((diagnostic) => [placeOf(diagnostic), subjectOf(diagnostic)].filter(Boolean))
    .filter((parts) => parts.length > 0)
    .map((parts) => `- ${parts.map((part) => inlineCode(part)).join(' ')}`);
  return [`### ${inlineCode(code)}: ${escapeMarkdown(message)}`, escapeMarkdown(hint), places.join('\n')]
    .filter(Boolean)
    .join('\n\n');
}
