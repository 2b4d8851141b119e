import type { Budget } from '../../budget.js';
import type { CelList, CelMap, CelValue } from '../values.js';
import { Boxed, compare, equal, fail, includes, int, isList, uint } from '../values.js';
import { ORDERED_TYPES } from './operators.js';
import { overload, reading, since, type Estimate, type Operand } from './overload.js';
import { duration } from './time.js';

function visitsItems({ type: { params }, size, itemSize }: Operand): Estimate {
  if (!params[0]) return { cost: reading(size) };
  return { cost: size * (1 + (/^(string|bytes)$/.test(params[0].name) ? reading(itemSize) : 0)) };
}

function visitsPairs(times: number): (a: Operand, b: Operand) => Estimate {
  return (a, b) => ({ cost: a.size * b.size * times + 1 });
}

function copiesItems({ size }: Operand): Estimate {
  return { cost: size + 11, size };
}

function extreme(sign: number): (list: CelList) => CelValue {
  return (list) =>
    list.length === 0
      ? fail('the list is empty')
      : list.reduce((best, item) => (compare(item, best) * sign > 0 ? item : best));
}

function total(list: CelList): bigint {
  const amounts = list.map((item) => (item instanceof Boxed ? item.value : item));
  return amounts.reduce<bigint>((sum, n) => sum + (typeof n === 'bigint' ? n : fail('an item is no number')), 0n);
}

function containsAll(this: Budget, list: CelList, wanted: CelList): boolean {
  return wanted.every((item) => includes(list, item, this));
}

function flatten(this: Budget, list: CelList, depth = 1n): CelList {
  this.spend(list.length);
  if (depth < 0) fail('the depth is negative');
  return list.flatMap((item) => (isList(item) && depth > 0 ? flatten.call(this, item, depth - 1n) : [item]));
}

const SEARCHES = (['findIndex', 'findLastIndex'] as const).map((search) =>
  overload(
    `.${search === 'findIndex' ? 'indexOf' : 'lastIndexOf'}(list<A>, A): int`,
    function (list: CelList, wanted: CelValue) {
      return BigInt(list[search]((item) => equal(item, wanted, this)));
    },
    visitsItems,
  ),
);

const SETS = since(29, [
  overload('sets.contains(list<A>, list<A>): bool', containsAll, visitsPairs(1)),
  overload(
    'sets.equivalent(list<A>, list<A>): bool',
    function (a: CelList, b: CelList) {
      return containsAll.call(this, a, b) && containsAll.call(this, b, a);
    },
    visitsPairs(2),
  ),
  overload(
    'sets.intersects(list<A>, list<A>): bool',
    function (a: CelList, b: CelList) {
      return a.some((item) => includes(b, item, this));
    },
    visitsPairs(1),
  ),
]);

const REARRANGING = since(34, [
  ...ORDERED_TYPES.map((type) =>
    overload(`.sort(list<${type}>): list<${type}>`, (list: CelList) => list.toSorted(compare), copiesItems),
  ),
  overload('.reverse(list<A>): list<A>', (list: CelList) => list.toReversed(), copiesItems),
  overload('.flatten(list<list<A>>): list<A>', flatten, copiesItems),
  overload('.flatten(list<dyn>, int): list<dyn>', flatten, copiesItems),
  overload('.slice(list<A>, int, int): list<A>', function (list: CelList, start: bigint, end: bigint) {
    if (start < 0 || start > end || end > list.length) fail('index out of range');
    this.spend(Number(end - start));
    return list.slice(Number(start), Number(end));
  }),
  overload(
    '.distinct(list<A>): list<A>',
    function (list: CelList) {
      return list.filter((item, at) => list.findIndex((other) => equal(item, other, this)) === at);
    },
    copiesItems,
  ),
  overload('lists.range(int): list<int>', function (length: bigint) {
    this.spend(Math.max(0, Number(length)) * 10);
    return Array.from({ length: Number(length) }, (_, at) => BigInt(at));
  }),
]);

export const LISTS = [
  ...['size', '.size'].flatMap((name) => [
    overload(`${name}(list<A>): int`, (list: CelList) => BigInt(list.length)),
    overload(`${name}(map<K, V>): int`, (map: CelMap) => BigInt(map.size)),
  ]),
  ...ORDERED_TYPES.flatMap((type) => [
    overload(`.min(list<${type}>): ${type}`, extreme(-1), visitsItems),
    overload(`.max(list<${type}>): ${type}`, extreme(1), visitsItems),
    overload(
      `.isSorted(list<${type}>): bool`,
      (list: CelList) => list.slice(1).every((item, before) => compare(list[before] ?? null, item) <= 0),
      visitsItems,
    ),
  ]),
  overload('.sum(list<int>): int', (list: CelList) => int(total(list)), visitsItems),
  overload('.sum(list<uint>): uint', (list: CelList) => uint(total(list)), visitsItems),
  overload('.sum(list<duration>): duration', (list: CelList) => duration(total(list)), visitsItems),
  overload('.sum(list<double>): double', (list: number[]) => list.reduce((sum, item) => sum + item, 0), visitsItems),
  ...SEARCHES,
  ...SETS,
  ...REARRANGING,
];
