import { Boxed, compare, fail } from '../values.js';
import { ordering, overload, readsFirst, since } from './overload.js';

const SEMVER = 'kubernetes.Semver';
const NUMBER = String.raw`(0|[1-9]\d{0,18})`;
const GRAMMAR = new RegExp(String.raw`^${NUMBER}\.${NUMBER}\.${NUMBER}(?:-([\dA-Za-z.-]+))?(?:\+([\dA-Za-z.-]+))?$`);

/** Major, minor, patch, and then the parts of a pre-release. */
type Version = Boxed<(bigint | string)[]>;

/** Makes `1.2.0` of `v01.2`. */
function normalised(text: string): string {
  const [major, minor = '0', ...rest] = text.replace(/^v/, '').split('.');
  return [major ?? '', minor, rest.join('.') || '0'].map((part) => part.replace(/^0+(?=\d)/, '')).join('.');
}

function parse(text: string, normalise = false): Version | undefined {
  const [, major, minor, patch, preRelease, build] = GRAMMAR.exec(normalise ? normalised(text) : text) ?? [];
  if (major === undefined || build?.split('.').includes('')) return undefined;
  const parts = [major, minor ?? '', patch ?? '', ...(preRelease?.split('.') ?? [])];
  if (parts.some((part) => /^(0\d+|\d{20,})?$/.test(part))) return undefined;
  return new Boxed(
    SEMVER,
    parts.map((part) => (/^\d+$/.test(part) ? BigInt(part) : part)),
  );
}

function order({ value: a }: Version, { value: b }: Version): number {
  for (const [index, left] of a.slice(0, b.length).entries()) {
    const right = b[index] ?? '';
    if (typeof left !== typeof right) return typeof left === 'bigint' ? -1 : 1;
    if (left !== right) return compare(left, right);
  }
  // A release comes after its pre-releases.
  return (a.length - b.length) * (a.length === 3 || b.length === 3 ? -1 : 1);
}

export const VERSIONS = since(33, [
  ...['string', 'string, bool'].flatMap((params) => [
    overload(
      `semver(${params}): ${SEMVER}`,
      (text: string, normalise?: boolean) => parse(text, normalise) ?? fail('not a semantic version'),
      readsFirst,
    ),
    overload(`isSemver(${params}): bool`, (text: string, normalise?: boolean) => !!parse(text, normalise), readsFirst),
  ]),
  ...['major', 'minor', 'patch'].map((name, index) =>
    overload(`.${name}(${SEMVER}): int`, ({ value }: Version) => value[index] ?? 0n),
  ),
  ...ordering(SEMVER, order),
]);
