import { expect, test } from 'vitest';
import { SHAPES } from '../../scripts/bench/shapes.js';
import { convert, validate } from '../../src/index.js';

// A benchmark of inputs that are refused early would measure nothing.
test.each(SHAPES)('the shape "$name" gets the verdict that it is meant to', async ({ files, status = 0 }) => {
  const sources = Object.entries(files(2)).map(([name, text]) => ({ name, text }));
  for (const { ok, summary } of [await validate(sources), await convert(sources, { gvc: 'demo' })])
    expect({ ok, notChecked: summary.notChecked }).toEqual({ ok: status === 0, notChecked: 0 });
});
