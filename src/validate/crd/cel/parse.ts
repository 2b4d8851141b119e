import { Environment, ParseError, type ASTNode } from '@marcbachmann/cel-js';
import { getOrAdd } from '../../../support/collections.js';
import { Undecided } from '../budget.js';
import { CompileError } from './tree.js';

/** Deeper trees would overflow the stack of whatever walks them. */
const MOST_NODES = 3000;
const MOST_CHARACTERS = 100_000;

const STRING_LITERAL = /"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?/gs;
/** CEL that the parser lacks: `[?a]`, `{?a: b}`, `.5`, `.name`, `Message{}`, `br''`, a form feed. */
const MISSING_SYNTAX = /[[{,]\s*\?|(?:^|[^\w\s)\]}'])\s*\.\w|\bin\s+\.|\w(?<!\bin)\s*\{|\b(?:br|rb)'|\f|\bprototype\b/i;
const RAW_ENDING_IN_BACKSLASH = /\br(?:'[^']*\\'|"[^"]*\\")/i;

const parser = new Environment({
  enableOptionalTypes: true,
  limits: { maxAstNodes: MOST_NODES, maxListElements: MOST_NODES, maxMapEntries: MOST_NODES },
});
const parsed = new Map<string, ASTNode>();

export function parse(source: string): ASTNode {
  if (source.length > MOST_CHARACTERS) throw new CompileError(`it is longer than ${MOST_CHARACTERS} characters`);
  try {
    return getOrAdd(parsed, source, () => parser.parse(source).ast);
  } catch (error) {
    if (error instanceof RangeError || (error instanceof ParseError && error.code === 'limit_exceeded'))
      throw new Undecided('it is too large');
    if (!(error instanceof ParseError)) throw error;
    if (RAW_ENDING_IN_BACKSLASH.test(source) || MISSING_SYNTAX.test(source.replace(STRING_LITERAL, "''")))
      throw new Undecided('it uses syntax that kubeferry cannot read');
    const summary = error.summary.charAt(0).toLowerCase() + error.summary.slice(1);
    throw new CompileError(`syntax error at character ${(error.range?.start ?? 0) + 1}: ${summary}`);
  }
}
