const KEYWORDS =
  /^(?:if|then|else|let|in|as|using|merge|missing|with|assert|forall|toMap|Some|Infinity|NaN|showConstructor)$/;
const BARE = /^[A-Za-z_][\w/-]*$/;
/** Printable ASCII, less the backtick. Older evaluators refuse the empty label. */
const QUOTABLE = /^[ -_a-~]+$/;

export function canBeLabel(key: string): boolean {
  return QUOTABLE.test(key);
}

/** The name of a record's field. `key` must pass `canBeLabel`. */
export function label(key: string): string {
  return BARE.test(key) && !KEYWORDS.test(key) ? key : `\`${key}\``;
}
