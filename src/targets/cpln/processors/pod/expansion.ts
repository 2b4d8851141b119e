// Kubernetes and Control Plane both replace `$(NAME)` in variables and arguments, and read `$$` as `$`.

const REFERENCE = /\$\$|\$\(([^()]{1,256})\)/g;

/** Replaces each reference for which `textOf` has an answer. The result is still in escaped form. */
export function expand(text: string, textOf: (name: string) => string | undefined): string {
  if (!text.includes('$(')) return text;
  return text.replace(REFERENCE, (match, name: string | undefined) =>
    name === undefined ? match : (textOf(name) ?? match),
  );
}

/** The form in which text arrives unchanged. */
export function escapeReferences(text: string): string {
  return /\$[$(]/.test(text) ? text.replaceAll('$', '$$$$') : text;
}

/** What escaped text stands for, with its references left as they are. */
export function unescapeReferences(text: string): string {
  return text.replaceAll('$$', '$');
}

export function referencesIn(text: string): string[] {
  if (!text.includes('$(')) return [];
  return Array.from(text.matchAll(REFERENCE), ([, name]) => name).filter((name) => name !== undefined);
}
