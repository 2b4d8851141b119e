/** Controls, and the invisible characters that break a line or turn its direction in an editor. */
const UNSEEN = String.raw`\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufeff`;
const SPECIAL_IN_QUOTES = new RegExp(String.raw`["\\\n\t${UNSEEN}]|\$\{`, 'g');
/** A lone quote must not run into the `''` that ends the block or escapes `${`. */
const SPECIAL_IN_BLOCK = new RegExp(String.raw`''|\$\{|'(?=\$\{|$)|[${UNSEEN}]+`, 'g');

const ESCAPES: Readonly<Record<string, string>> = {
  '"': '\\"',
  '\\': '\\\\',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '${': '\\${',
};

function escapeInQuotes(special: string): string {
  return ESCAPES[special] ?? `\\u${special.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`;
}

function escapeInBlock(special: string): string {
  if (special === "''") return "'''";
  return special === '${' ? "''${" : `\${${quotedText(special)}}`;
}

/** `"…"`, which can hold any text. */
export function quotedText(text: string): string {
  // Most text has nothing to escape, and searching is cheaper than replacing.
  return `"${text.search(SPECIAL_IN_QUOTES) < 0 ? text : text.replace(SPECIAL_IN_QUOTES, escapeInQuotes)}"`;
}

/** The lines between the marks of a `''` block, or nothing for text that is better in quotes or needs them. */
export function blockLines(text: string): string[] | undefined {
  if (!text.includes('\n') || !/[^\n]/.test(text)) return undefined;
  // Dhall strips the indentation that all lines share, so one of them must have none.
  if (!/(?:^|\n)[^ \t\n]|\n$/.test(text)) return undefined;
  return text.replace(SPECIAL_IN_BLOCK, escapeInBlock).split('\n');
}
