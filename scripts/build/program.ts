import { join } from 'node:path';
import ts from 'typescript';
import { PROJECT_ROOT } from '../support/project-root.js';

/** TypeScript's view of some files and of all that they import, under the project's settings. */
export function programOf(entries: readonly string[], overrides?: ts.CompilerOptions): ts.Program {
  const { config } = ts.readConfigFile(join(PROJECT_ROOT, 'tsconfig.json'), (path) => ts.sys.readFile(path)) as {
    config: unknown;
  };
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, PROJECT_ROOT);
  return ts.createProgram(entries, { ...options, ...overrides });
}
