import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

const EAGER = /function createMapping\(\) \{[^]*?return mapping;\s*\}\s*function setProperty\(object, key, value\) \{/;
const ON_DEMAND = `function createMapping() { return {}; }
function setProperty(object, key, value) {
  const first = key.charCodeAt(0);
  if (first >= 48 && first <= 57) {
    Object.defineProperty(object, key, { configurable: true, enumerable: false });
    Object.defineProperty(object, key, { enumerable: true, writable: true });
  }`;

/**
 * js-yaml gives every mapping slow storage, so that sparse numeric keys cannot take quadratic time. That costs a third
 * of the parsing time and nearly half of the memory, so the bundles do it only when such a key arrives.
 */
export const leanMappings: Plugin = {
  name: 'lean-mappings',
  setup(plugin) {
    plugin.onLoad({ filter: /[\\/]js-yaml\.mjs$/ }, ({ path }) => {
      const code = readFileSync(path, 'utf8');
      if (!EAGER.test(code)) throw new Error('js-yaml has changed: see whether lean-mappings.ts is still needed');
      return { contents: code.replace(EAGER, ON_DEMAND) };
    });
  },
};
