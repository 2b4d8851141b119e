import { BlockList, isIP } from 'node:net';
import { unique } from '../../../../support/collections.js';

const PRIVATE_RANGE = /^(?:10\.|192\.168\.|172\.(?:1[6-9]|2\d|3[01])\.|f[cd][\da-f]{2}:)/i;

interface Range {
  readonly address: string;
  readonly bits: number;
  readonly family: 'ipv4' | 'ipv6';
}

function parseRange(text: string): Range | undefined {
  const [, address = '', written] = /^([\da-f.:]+)(?:\/(\d{1,3}))?$/i.exec(text) ?? [];
  const version = isIP(address);
  const most = version === 4 ? 32 : 128;
  const bits = Number(written ?? most);
  return version > 0 && bits <= most ? { address, bits, family: version === 4 ? 'ipv4' : 'ipv6' } : undefined;
}

/** Whether text is an address or a range of them. */
export function isCidr(text: string): boolean {
  return parseRange(text) !== undefined;
}

export function isPrivateRange(range: string): boolean {
  return PRIVATE_RANGE.test(range);
}

function contains(outer: string, inner: string): boolean {
  const [wide, narrow] = [parseRange(outer), parseRange(inner)];
  if (!wide || wide.family !== narrow?.family || wide.bits > narrow.bits) return false;
  const list = new BlockList();
  list.addSubnet(wide.address, wide.bits, wide.family);
  return list.check(narrow.address, narrow.family);
}

export function isCoveredBy(list: readonly string[], range: string): boolean {
  return list.includes(range) || list.some((outer) => contains(outer, range));
}

/** The ranges that all of the lists allow. Two ranges overlap only when one lies within the other. */
export function commonRanges(lists: readonly (readonly string[])[]): string[] {
  return unique(lists.flat()).filter((range) => lists.every((list) => isCoveredBy(list, range)));
}
