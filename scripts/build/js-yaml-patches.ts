// Three changes to js-yaml, which the bundles and the tests both get. A release that no longer fits them stops the build.
import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

export const JS_YAML_FILE = /[\\/]js-yaml\.mjs$/;

const PATCHES: readonly (readonly [original: RegExp, replacement: string])[] = [
  // It gives every mapping slow storage, so that sparse numeric keys cannot take quadratic time. That costs a third of
  // the parsing time and nearly half of the memory, so it is done only when such a key arrives.
  [
    /function createMapping\(\) \{[^]*?return mapping;\s*\}\s*(function setProperty\(object, key, value\) \{)/,
    `function createMapping() { return {}; }
    $1
      const first = key.charCodeAt(0);
      if (first >= 48 && first <= 57) {
        Object.defineProperty(object, key, { configurable: true, enumerable: false });
        Object.defineProperty(object, key, { enumerable: true, writable: true });
      }`,
  ],
  // It sets up a table for every value, before it looks whether that starts with a bracket.
  [
    /(function readFlowCollection\(state, nodeIndent\) \{)/,
    '$1 const opening = state.input.charCodeAt(state.position); if (opening !== 91 && opening !== 123) return false;',
  ],
  // After an empty item at the end of a nested list, it takes the outer list's next item for one of the inner.
  [
    /(if \(state\.lineIndent <= nodeIndent\) \{\s*_result\.push\(null\);)/,
    '$1 if (state.lineIndent < nodeIndent) break;',
  ],
];

export function patchJsYaml(code: string): string {
  return PATCHES.reduce((patched, [original, replacement]) => {
    if (!original.test(patched)) throw new Error('js-yaml has changed: see whether its patches are still needed');
    return patched.replace(original, replacement);
  }, code);
}

export const withJsYamlPatched: Plugin = {
  name: 'with-js-yaml-patched',
  setup(plugin) {
    plugin.onLoad({ filter: JS_YAML_FILE }, ({ path }) => ({ contents: patchJsYaml(readFileSync(path, 'utf8')) }));
  },
};
