import { contains, parseRange, type Range } from '../../../../kubernetes/addresses.js';
import { unique } from '../../../../support/collections.js';

const PRIVATE_RANGES = ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', 'fc00::/7'];

/** A lone address is a range too. */
function rangeOf(text: string): Range | undefined {
  return parseRange(text) ?? parseRange(`${text}/${text.includes(':') ? 128 : 32}`);
}

/** Unlike Kubernetes, the platform takes no leading zeros. */
export function isCidr(text: string): boolean {
  return rangeOf(text) !== undefined && !/(?:^|[./])0\d+(?:[./]|$)/.test(text);
}

export function isPrivateRange(range: string): boolean {
  return isCoveredBy(PRIVATE_RANGES, range);
}

export function isCoveredBy(list: readonly string[], text: string): boolean {
  if (list.includes(text)) return true;
  const inner = rangeOf(text);
  const holds = (outer: Range | undefined): boolean =>
    !!inner && !!outer && outer.prefixLength <= inner.prefixLength && contains(outer, inner);
  return list.map(rangeOf).some(holds);
}

/** The ranges that all of the lists allow. Two ranges overlap only when one lies within the other. */
export function commonRanges(lists: readonly (readonly string[])[]): string[] {
  return unique(lists.flat()).filter((range) => lists.every((list) => isCoveredBy(list, range)));
}
