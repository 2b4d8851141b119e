/** Controls, line separators, bidirectional marks, and what XML cannot hold. */
// eslint-disable-next-line no-control-regex
const UNPRINTABLE = /[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]/gu;

const NAMED: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Users' text as one line that shows what it holds, and cannot steer a terminal. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => NAMED[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** As `printable`, but for text whose line breaks and tabs are meant. */
export function printableLines(text: string): string {
  return text.replace(/[^\n\t]+/g, printable);
}
