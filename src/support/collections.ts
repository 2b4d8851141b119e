/** Orders text by code unit, which is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** One empty list for all who only read it, so that the usual case of a hot path allocates nothing. */
export const NONE: readonly never[] = [];

export function sortedBy<T>(items: Iterable<T>, keyOf: (item: T) => string): T[] {
  return [...items]
    .map((item) => ({ item, key: keyOf(item) }))
    .sort((a, b) => compareText(a.key, b.key))
    .map(({ item }) => item);
}

export function unique<T>(items: Iterable<T>): T[] {
  if (Array.isArray(items) && items.length < 2) return (items as T[]).slice();
  return [...new Set(items)];
}

/** The list, or nothing if it is empty, so that the output leaves its field out. */
export function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

/** A `Map` or a `WeakMap`. */
interface Lookup<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

/** The value at `key`, made and stored on first use. */
export function getOrAdd<K, V>(map: Lookup<K, V>, key: K, make: () => V): V {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

export function addTo<K, V>(map: Map<K, V[]>, key: K, value: V): void {
  const values = map.get(key);
  if (values) values.push(value);
  else map.set(key, [value]);
}

/** Counts one more use of `key`, and gives the total: 1 for its first use. */
export function countUse<K>(uses: Map<K, number>, key: K): number {
  const total = (uses.get(key) ?? 0) + 1;
  uses.set(key, total);
  return total;
}

/** A map with a value for each key. */
export function mapFrom<K, V>(keys: readonly K[], valueOf: (key: K) => V): Map<K, V> {
  const map = new Map<K, V>();
  for (const key of keys) map.set(key, valueOf(key));
  return map;
}

/** A map of the items by their keys. Of two with one key, the last stays. */
export function keyBy<T, K>(items: readonly T[], keyOf: (item: T) => K): Map<K, T> {
  const map = new Map<K, T>();
  for (const item of items) map.set(keyOf(item), item);
  return map;
}

/** One list of what `pick` gives for each item, if anything. On long lists it is several times as fast as `flatMap`. */
export function gather<T, U>(items: readonly T[], pick: (item: T) => readonly U[] | undefined): U[] {
  const all: U[] = [];
  for (const item of items) for (const each of pick(item) ?? NONE) all.push(each);
  return all;
}

export function groupBy<T, K>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) addTo(groups, keyOf(item), item);
  return groups;
}
