import type { Substitution } from './interpolation.js';
import { namespaceSubstitution, type Release } from './release.js';

/** Where a piece of text stands. */
export interface TextPlace {
  /** The name of its variable, or else its key. */
  readonly label: string;
  readonly namespace: string;
}

export interface TextFindings {
  readonly substitutions: Substitution[];
  /** Messages about what may be a reference, and was left alone. */
  readonly doubts: Set<string>;
}

/** A word of DNS characters, with the setting that it is the value of, if any: `--secret=shop/tls`, `account: web`. */
const WORD = /(?<![\w.-])(?:([\w.-]+)["']?[ \t]*[=:][ \t]*["']?)?(?:([\w.$()-]+)\/)?([a-z\d][a-z\d.-]*)(?![\w-])/g;
const OWN_NAMESPACE_SETTING =
  /^-*(?:(?:my.?)?pod|watch|k8s|kube|kubernetes|operator|system|leader.?election|cluster.?resource)?.?namespaces?$/i;

/** Finds the release's namespace and the names of its objects in a variable, an argument, a file or an annotation. */
export function searchText(text: string, place: TextPlace, release: Release): TextFindings {
  const found: TextFindings = { substitutions: [], doubts: new Set() };
  return found;
}
