import { expect, test } from 'vitest';
import { parseSchedule } from '../../src/kubernetes/cron.js';

test.each([
  ['*/20 * * * *', 0, [0, 20, 40], false],
  ['45/10 * * * *', 0, [45, 55], false],
  ['30,+5,5 * * * *', 0, [5, 30], false],
  ['0 8-17/4 * * *', 1, [8, 12, 16], false],
  ['0 0 * JAN,nov-dec *', 3, [1, 11, 12], false],
  ['0 0 * * mon-wed', 4, [1, 2, 3], false],
  ['0 0 * * ?', 4, [0, 1, 2, 3, 4, 5, 6], true],
  ['0 0 * * */1', 4, [0, 1, 2, 3, 4, 5, 6], true],
  ['0 0 * * 0-6', 4, [0, 1, 2, 3, 4, 5, 6], false],
  [' 0\t0 * * , ', 4, [], false],
  ['@weekly', 4, [0], false],
])('%j has in field %i the values %j', (text, index, values, star) => {
  expect(parseSchedule(text).fields[index]).toEqual({ values, star });
});

test.each([
  ['1h30m', 5400],
  ['1.5m', 90],
  ['2500ms', 2],
  ['0', 1],
  ['-5m', 1],
])('@every %s is %i seconds', (duration, everySeconds) => {
  expect(parseSchedule(`@every ${duration}`)).toEqual({ everySeconds });
});

test('reads a time zone in front', () => {
  expect(parseSchedule('CRON_TZ=Asia/Tokyo @daily')).toEqual({ ...parseSchedule('0 0 * * *'), timeZone: 'Asia/Tokyo' });
});

test.each([
  ...['', '* * * *', '0 0 3 * * *', 'TZ=UTC', '@reboot', '@DAILY', '@every', '@every 5', '@every 1d', '@every 1h 5m'],
  ...['60 * * * *', '0 22-2 * * *', '*/0 * * * *', '1/2/3 * * * *', '1-2-3 * * * *', '-1 * * * *'],
  ...['0 0 0 * *', '0 0 L * *', '0 0 * * 7', '0 0 * * 1#2', '0 0 * january *'],
])('refuses %j', (text) => {
  expect(parseSchedule(text)).toHaveProperty('error');
});
