import { Help } from 'commander';
import { CATALOGUE, SECTIONS } from '../../diagnostics/catalogue/index.js';
import { sortedBy } from '../../support/collections.js';
import { knownCode } from '../codes.js';

const WIDTH = 80;

/** One code's meaning and remedy or, with none, the list of codes. */
export function explain(text: string | undefined): string {
  if (text === undefined) return listCodes();
  const code = knownCode(text);
  const { severity, meaning, remedy } = CATALOGUE[code];
  const hiding = `To hide it, pass --ignore ${code}, or annotate one object with "kubeferry/ignore: ${code}".`;
  const paragraphs = [
    `${severity}[${code}]`,
    meaning,
    `What to do: ${remedy}`,
    ...(severity === 'error' ? [] : [hiding]),
  ];
  return `${paragraphs.map((paragraph) => new Help().boxWrap(paragraph, WIDTH)).join('\n\n')}\n`;
}

function listCodes(): string {
  const width = Math.max(...Object.keys(CATALOGUE).map((code) => code.length));
  const sections = Object.entries(SECTIONS).map(([heading, section]) => {
    const lines = sortedBy(Object.entries(section), ([code]) => code).map(
      ([code, { severity }]) => `  ${code.padEnd(width)}  ${severity}\n`,
    );
    return `${heading}:\n${lines.join('')}\n`;
  });
  return `${sections.join('')}"kubeferry explain CODE" shows a code's meaning and remedy.\n`;
}
