import leven from 'leven';

/** The name that `text` most likely misspells. Letter case is free, and by default one letter in three may be wrong. */
export function nearest(
  text: string,
  names: Iterable<string>,
  mostEdits = Math.min(4, Math.ceil(text.length / 3)),
): string | undefined {
  const typed = text.toLowerCase();
  let best: string | undefined;
  let fewest = mostEdits + 1;
  for (const name of names) {
    if (Math.abs(name.length - typed.length) >= fewest) continue;
    const edits = leven(typed, name.toLowerCase());
    if (edits < fewest && edits < typed.length) [best, fewest] = [name, edits];
  }
  return best;
}
