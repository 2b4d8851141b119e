/** A pattern, for JavaScript or RE2, that matches `text` itself. */
export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
