// The parts of a text that are filled in at run time, in the spellings of shells, templates and program code.
import { matchesIn } from '../../support/regex.js';
import type { Excerpt, Span } from './excerpt.js';

/** In a container's arguments a shell's `$` may be written `$$`, which Kubernetes reads as one. */
const PLACEHOLDER = new RegExp(
  [
    String.raw`(?:\$\$?|[#%])\{(?:[^{}\n]|\{[^{}\n]{0,200}\}){0,300}\}`,
    String.raw`(?<!\$)\$\((?:[^()\n]|\([^()\n]{0,200}\)){0,300}\)`,
    String.raw`\$\$?(?:[A-Za-z_]\w*|\d)`,
    String.raw`\{\{[^\n]{0,300}?\}\}`,
    String.raw`<%[^\n]{0,300}?%>`,
    String.raw`\{(?:[\w.]{0,80}|os\.(?:getenv|environ)[^{}\n]{1,200}|\$\w{1,80}(?::[^{}\s]{0,200})?)\}`,
    String.raw`%(?:\(\w{1,80}\))?[sdv]`,
  ].join('|'),
  'g',
);
const SIGN = /[$%{]/;
/** Program code reads a variable as `process.env.NAME`, `os.getenv("NAME")`, `os.environ["NAME"]` or `ENV["NAME"]`. */
const CODE_READS = String.raw`[$#]?\{ ?(?:process\.env|os\.getenv|os\.environ(?:\.get)?|ENV(?:\.fetch)?)(?:\.|[([]["'])(\w+)`;
const CODE_VARIABLE = new RegExp(CODE_READS);
/** `${process.env.NAME || 'x'}` or `{os.getenv("NAME", "x")}`, in a string of a program. */
const CODE_DEFAULT = new RegExp(
  String.raw`^(${CODE_READS}["'\])]{0,2} ?(?:\|\||\?\?|or|,) ?["']?)[\w.:/-]+(["']?\)? ?\})$`,
);
const VARIABLE =
  /^(?:\$(?=\$))?(?:[$#]?\{(?:\$|env[:.])?|\$\(?|%\()([A-Za-z_][\w.]*)(?:\)s?|\}|$|:?[-=?]|:(?!\d+:|\+))/;
/** `${NAME:-x}` in a shell, `${NAME:x}` in Spring, `${env:NAME:-x}` in OpenTelemetry and `{$NAME:x}` in Caddy. */
const BEFORE_DEFAULT = /^((?:\$?\$\{(?:env:)?|\{\$)(?!(?:env|file|sys):)([A-Za-z_][\w.]*)(?::?[-=]|:(?![?+]|\d+:)))/;

const DEEPEST_DEFAULT = 4;

/** Stands for each character of a placeholder in a masked text. */
export const MASK = '\0';

/** The text with its placeholders blanked out, so that their spaces and punctuation separate nothing. */
export function masked(text: string): string {
  return SIGN.test(text) ? text.replace(PLACEHOLDER, ({ length }) => MASK.repeat(length)) : text;
}

export function placeholdersIn(text: string): RegExpExecArray[] {
  return SIGN.test(text) ? matchesIn(text, PLACEHOLDER) : [];
}

export function replacePlaceholders(text: string, replace: (placeholder: string) => string): string {
  return SIGN.test(text) ? text.replace(PLACEHOLDER, replace) : text;
}

/** The variable whose value a placeholder gives as it is. `${HOSTNAME%-*}` has none. */
export function variableOf(placeholder: string): string | undefined {
  return (CODE_VARIABLE.exec(placeholder) ?? VARIABLE.exec(placeholder))?.[1];
}

/**
 * Reads the text as it is when the variables that are not set fall back on their defaults: `${HOST:db}:${PORT:5432}`
 * is `db:5432`. `defaultOf` names the variable when the whole text is its default.
 */
export function withDefaults(
  excerpt: Excerpt,
  isSet: (variable: string) => boolean,
  depth = 0,
): { excerpt: Excerpt; defaultOf?: string } {
  const wrappers: Span[] = [];
  let defaultOf: string | undefined;
  for (const { 0: placeholder, index } of placeholdersIn(excerpt.text)) {
    const [, opening, variable, closing = '}'] =
      BEFORE_DEFAULT.exec(placeholder) ?? CODE_DEFAULT.exec(placeholder) ?? [];
    if (!opening || !variable || opening.length === placeholder.length - 1 || isSet(variable)) continue;
    const end = index + placeholder.length;
    wrappers.push({ start: index, end: index + opening.length }, { start: end - closing.length, end });
    if (placeholder.length === excerpt.text.length) defaultOf = variable;
  }
  if (wrappers.length === 0 || depth > DEEPEST_DEFAULT) return { excerpt };
  // A default may be another variable with a default of its own.
  const inner = withDefaults(excerpt.without(wrappers), isSet, depth + 1);
  return { excerpt: inner.excerpt, defaultOf: defaultOf ?? inner.defaultOf };
}
