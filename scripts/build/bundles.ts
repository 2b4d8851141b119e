import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, type BuildOptions, type Metafile } from 'esbuild';
import { PROJECT_ROOT } from '../support/project-root.js';
import { withIndexedArrays } from './indexed-arrays.js';
import { withPatches } from './patches.js';
import { unicodeEscape } from '../../src/support/json.js';

const CLI_ENTRY = 'src/cli/main.ts';
const LIBRARY_ENTRY = 'src/index.ts';

const COMMON = {
  absWorkingDir: PROJECT_ROOT,
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  // An ES module can be cut down to the parts that are used.
  mainFields: ['module', 'main'],
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: 'none',
  metafile: true,
  logLevel: 'warning',
  plugins: [withPatches, withIndexedArrays([CLI_ENTRY, LIBRARY_ENTRY].map((entry) => join(PROJECT_ROOT, entry)))],
} satisfies BuildOptions;

/** The CLI's scripts, each with the commands that it leaves out. `validate` starts sooner without the converters. */
export const CLI_SCRIPTS = { main: [], validate: ['./commands/convert.js', './commands/init.js'] };

/**
 * A run loads one script, so that one code cache covers it. What is behind an `import()` still runs only when asked for. Its value
 * is a function for the bin to call, since wrapping it there would copy megabytes at each start.
 */
export async function bundleCli(name: string, leftOut: string[]): Promise<Metafile> {
  const outfile = join(PROJECT_ROOT, `dist/cli/${name}.js`);
  const { metafile, outputFiles } = await build({
    ...COMMON,
    entryPoints: [CLI_ENTRY],
    outfile,
    external: leftOut,
    write: false,
    format: 'cjs',
    // Short names make the code cache smaller, and so quicker to load.
    minifyIdentifiers: true,
    // A script that comes from the code cache cannot use `import()`.
    supported: { 'dynamic-import': false },
    define: {
      'import.meta.url': 'importMeta.url',
      'import.meta.dirname': '__dirname',
      'import.meta.filename': '__filename',
    },
    banner: {
      js: `(function(require,__filename,__dirname){"use strict";const importMeta={get url(){return require("node:url").pathToFileURL(__filename).href}};`,
    },
    footer: { js: '})' },
    inject: ['scripts/build/inlined-validators.js'],
  });
  mkdirSync(dirname(outfile), { recursive: true });
  writeFileSync(outfile, toAscii(outputFiles.map(({ text }) => text).join('')));
  return metafile;
}

/** The bin reads the script as Latin-1, which is the fastest. esbuild escapes all but regular expressions. */
function toAscii(code: string): string {
  return code.replace(/[\u0080-\uffff]/g, unicodeEscape);
}

export async function bundleLibrary(): Promise<Metafile> {
  const { metafile } = await build({
    ...COMMON,
    entryPoints: [LIBRARY_ENTRY],
    outdir: 'dist/library',
    format: 'esm',
    splitting: true,
    // Some of the bundled packages are CommonJS, and require Node's own modules.
    banner: { js: 'import{createRequire as makeRequire}from"node:module";const require=makeRequire(import.meta.url);' },
  });
  return metafile;
}
