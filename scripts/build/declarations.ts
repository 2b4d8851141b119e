import { join } from 'node:path';
import ts from 'typescript';
import { PROJECT_ROOT } from '../support/project-root.js';
import { programOf } from './program.js';

/** Writes the declarations of `src/index.ts`, and of the files that those name in turn. */
export function writeDeclarations(): void {
  const entry = join(PROJECT_ROOT, 'src/index.ts');
  const program = programOf([entry], {
    noEmit: false,
    // Checking is `npm run typecheck`'s job, and would triple the time of a build.
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: join(PROJECT_ROOT, 'src'),
    outDir: join(PROJECT_ROOT, 'dist/types'),
  });

  const wanted = new Set([entry]);
  for (const path of wanted) {
    const file = program.getSourceFile(path);
    if (!file) throw new Error(`the library's types need ${path}, which is not ours to publish`);
    program.emit(file, (output, text) => {
      ts.sys.writeFile(output, text);
      for (const { fileName } of ts.preProcessFile(text).importedFiles)
        wanted.add(join(path, '..', fileName.replace(/\.js$/, '.ts')));
    });
  }
}
