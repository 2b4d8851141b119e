import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generatedPages } from '../../scripts/docs/pages.js';

test.each(Object.entries(generatedPages()))('%s is current (if not: npm run docs)', (path, text) => {
  expect(readFileSync(path, 'utf8')).toBe(text);
});
