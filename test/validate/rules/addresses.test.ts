import { expect, test } from 'vitest';
import { contains, parseAddress, parseRange } from '../../../src/kubernetes/addresses.js';

test.each([
  ['1.2.3.4', 'IPv4', 0x01020304n],
  ['001.002.003.010', 'IPv4', 0x0102030an],
  ['::ffff:1.2.3.4', 'IPv4', 0x01020304n],
  ['::', 'IPv6', 0n],
  ['1::', 'IPv6', 1n << 112n],
  ['0:0:0:0:0:0:A:b', 'IPv6', 0xa000bn],
  ['::1.2.3.4', 'IPv6', 0x01020304n],
])('reads %s', (text, family, bits) => {
  expect(parseAddress(text)).toEqual({ family, bits });
});

test.each([
  '',
  '1.2.3',
  '1.2.3.256',
  ' 1.2.3.4',
  ':',
  ':::',
  '1::2::3',
  '1:2:3:4:5:6:7',
  '1:2:3:4::5:6:7:8',
  '::g',
  'fe80::1%eth0',
])('refuses %j', (text) => expect(parseAddress(text)).toBeUndefined());

test.each(['10.0.0.0', '10.0.0.0/33', '10.0.0.0/-1', '::/129', '/8'])('refuses the range %j', (text) => {
  expect(parseRange(text)).toBeUndefined();
});

test.each([
  ['10.0.0.0/8', '10.255.0.1', true],
  ['10.0.0.0/8', '11.0.0.0', false],
  ['::/0', '10.0.0.1', false],
  ['2001:db8::/32', '2001:db8:1::', true],
])('%s contains %s: %s', (range, address, expected) => {
  expect(contains(parseRange(range), parseAddress(address))).toBe(expected);
});
