import { printable, printableLines } from './printable.js';

/** Text that shows as typed in a paragraph, a heading, a list item or a table cell. */
export function escapeMarkdown(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>|~&#$]/g, '\\$&')
    .replace(/^ +/, '')
    .replace(/^(\d+)([.)])/, '$1\\$2')
    .replace(/^[-+=]/, '\\$&');
}

/** A code span. In a table, pass `inTable`: there a bare `|` ends the cell even inside a span. */
export function inlineCode(text: string, inTable = false): string {
  const line = inTable ? printable(text).replace(/(\\*)\|/g, '$1$1\\|') : printable(text);
  const fence = fenceFor(line, 1);
  const padding = /^$|^[` ]|[` ]$/.test(line) ? ' ' : '';
  return fence + padding + line + padding + fence;
}

/** A fenced block, without a final line break. */
export function codeBlock(text: string, language = ''): string {
  const fence = fenceFor(text, 3);
  return `${fence}${language}\n${printableLines(text.replace(/\n$/, ''))}\n${fence}`;
}

/** A table, without a final line break. Its cells are Markdown already. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string {
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

function fenceFor(text: string, least: number): string {
  const runs: string[] = text.match(/`+/g) ?? [];
  return '`'.repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), least));
}
