// Makes the bundles read arrays by index, so that the source can keep its plain loops:
//
//   for (const item of items) ...    becomes    for (let $list = items, $index = 0; $index < $list.length; $index++) ...
//   const [key, value] = pair        becomes    const { 0: key, 1: value } = pair
//
// For an array both forms mean the same. But the left ones use an iterator, which costs a call and a new object for each
// item until V8 has optimised the function, and most steps of a run are over before that.
import type { Plugin } from 'esbuild';
import ts from 'typescript';
import { getOrAdd } from '../../src/support/collections.js';
import { applyEdits, type Edit } from '../../src/support/edits.js';
import { programOf } from './program.js';

/** Changes the TypeScript files that the entries import. Only their types can tell an array from a set or a generator. */
export function withIndexedArrays(entries: readonly string[]): Plugin {
  const program = programOf(entries);
  const checker = program.getTypeChecker();
  const changed = new Map<ts.SourceFile, string>();

  function isArray(node: ts.Node): boolean {
    const type = checker.getTypeAtLocation(node);
    return !(type.flags & ts.TypeFlags.Any) && checker.isArrayLikeType(type);
  }

  function codeOf(node: ts.Node): string {
    if (isPlainLoop(node) && isArray(node.expression)) {
      const head = `for (let $list = (${codeOf(node.expression)}), $index = 0; $index < $list.length; $index++)`;
      return `${head} { ${codeOf(node.initializer)} = $list[$index]; ${codeOf(node.statement)} }`;
    }
    if (isPlainPattern(node) && isArray(node)) {
      const parts = node.elements.flatMap((part, index) =>
        ts.isBindingElement(part) ? `${index}: ${codeOf(part)}` : [],
      );
      return `{ ${parts.join(', ')} }`;
    }
    const start = node.getStart();
    const edits: Edit[] = [];
    node.forEachChild((child) => {
      edits.push({ start: child.getStart() - start, end: child.end - start, text: codeOf(child) });
    });
    return applyEdits(node.getText(), edits);
  }

  return {
    name: 'with-indexed-arrays',
    setup(plugin) {
      plugin.onLoad({ filter: /\.ts$/ }, ({ path }) => {
        const file = program.getSourceFile(path);
        return file && { contents: getOrAdd(changed, file, () => codeOf(file)), loader: 'ts' };
      });
    },
  };
}

/** A `for ... of` that declares its variable and awaits nothing. */
function isPlainLoop(node: ts.Node): node is ts.ForOfStatement {
  return ts.isForOfStatement(node) && !node.awaitModifier && ts.isVariableDeclarationList(node.initializer);
}

/** A pattern such as `[first, , third]`, with no `...rest`. */
function isPlainPattern(node: ts.Node): node is ts.ArrayBindingPattern {
  return (
    ts.isArrayBindingPattern(node) && !node.elements.some((part) => ts.isBindingElement(part) && part.dotDotDotToken)
  );
}
