import type * as k8s from '../../kubernetes/types.generated.js';
import { credentialSpansOf, credentialSpansOfWords, type Span } from '../../support/credentials/index.js';
import { findReferences } from './expansion.js';

/**
 * The names of the variables that a container uses as credentials, whatever they are called: `X` in
 * `--password $(X)`, or in `postgres://app:$(X)@db`.
 */
export function namesUsedAsCredentials({ env = [], command = [], args = [] }: k8s.Container): Set<string> {
  const names = new Set<string>();
  function addNames(text: string, spans: readonly Span[]): void {
    let index = 0;
    for (const { name, start, end } of findReferences(text)) {
      while ((spans[index]?.end ?? Infinity) <= start) index++;
      if ((spans[index]?.start ?? Infinity) < end) names.add(name);
    }
  }
  for (const { name, value } of env)
    if (value?.includes('$(')) addNames(value, credentialSpansOf(name, withSampleValues(value)));
  const words = command.concat(args);
  if (words.some((word) => word.includes('$(')))
    credentialSpansOfWords(words.map(withSampleValues)).forEach((spans, index) => addNames(words[index] ?? '', spans));
  return names;
}

/** Replaces each `$(NAME)` with a made-up password of the same length, so that the positions in the text stay the same. */
function withSampleValues(text: string): string {
  return text.replace(/\$\([-.\w]+\)/g, (reference) => ''.padEnd(reference.length, 'x7'));
}
