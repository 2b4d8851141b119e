/** A pattern, for JavaScript or RE2, that matches `text` itself. */
export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/**
 * As `text.matchAll`, for a global pattern that never matches nothing. That one copies the pattern at each call, which for
 * a long pattern takes more time than searching a short text.
 */
export function matchesIn(text: string, pattern: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) matches.push(match);
  return matches;
}
