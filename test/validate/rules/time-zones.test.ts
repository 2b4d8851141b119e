import database from 'tzdata/timezone-data.json' with { type: 'json' };
import { expect, test } from 'vitest';
import { TIME_ZONES } from '../../../src/validate/rules/workloads/time-zones.generated.js';

test('the names of the time zones are current', () => {
  expect(TIME_ZONES.trim().split(' ')).toEqual(Object.keys(database.zones).sort());
});
