import type { YAMLException } from 'js-yaml';

/** Stands for a lone `-` in brackets. It is from Unicode's private area. */
export const LONE_DASH = '\uE02D';

const REST_OF_QUOTED = /[^"\\]*(?:\\[^][^"\\]*)*"/y;

/**
 * Respells a place that kubectl reads and js-yaml refuses; nothing for a real error. The text keeps its length, so
 * that offsets hold.
 */
export function respell(text: string, { reason, mark }: YAMLException): string | undefined {
  const at = (mark as typeof mark | undefined)?.position ?? 0;
  const replaced = (start: number, length: number, part: string): string =>
    text.slice(0, start) + part.padEnd(length) + text.slice(start + length);

  if (reason === 'unknown escape sequence' && text[at] === "'") {
    REST_OF_QUOTED.lastIndex = at - 1;
    const rest = REST_OF_QUOTED.exec(text)?.[0];
    return (
      rest &&
      replaced(
        at - 1,
        rest.length,
        rest.replace(/\\[^]/g, (escape) => (escape === "\\'" ? "'" : escape)),
      )
    );
  }
  const isLoneDash = reason.startsWith('missed comma') && /^-[,\]}]/.test(text.slice(at, at + 2));
  return isLoneDash ? replaced(at, 1, LONE_DASH) : undefined;
}
