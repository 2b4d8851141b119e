import { expect, test } from 'vitest';
import { codeBlock, escapeMarkdown, inlineCode } from '../../../src/diagnostics/formats/markdown-text.js';

test.each([
  ['[a](b) <img> *c* | &amp;', String.raw`\[a\](b) \<img\> \*c\* \| \&amp;`],
  ['a\n# b', String.raw`a\\n\# b`],
  ['    - a', String.raw`\- a`],
  ['1. a', String.raw`1\. a`],
])('escapes %j', (text, escaped) => expect(escapeMarkdown(text)).toBe(escaped));

test('a code span outlasts the backticks in it', () => {
  expect(inlineCode('a')).toBe('`a`');
  expect(inlineCode('``a`')).toBe('``` ``a` ```');
  expect(inlineCode('a|b', true)).toBe('`a\\|b`');
});

test('a block outlasts the fences in it', () => {
  expect(codeBlock('a\n```\n\x1b\n', 'sh')).toBe('````sh\na\n```\n\\u001b\n````');
});
