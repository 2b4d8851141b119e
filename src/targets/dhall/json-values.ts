import type { Json } from '../../support/json.js';
import { apply, applyTightly, list, text, type Expression } from './syntax/expression.js';
import { bool, double, integer, mapLiteral, natural } from './syntax/literals.js';
import { typeExpression, type Scope } from './types/declarations.js';
import { isWhole } from './types/widen.js';

/** `dhall format` spends ten columns on each level, which makes the schema of a large CRD 18 times its YAML. */
const DEEPEST_FORMATTED = 3;

function isDeeperThan(levels: number, value: Json): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return levels === 0 || Object.values(value).some((item) => isDeeperThan(levels - 1, item));
}

/** Any value, in the Prelude's JSON form. */
export function jsonExpression(whole: Json, scope: Scope): Expression {
  const json = scope.json();
  const call = isDeeperThan(DEEPEST_FORMATTED, whole) ? applyTightly : apply;
  const typeOf = (form: 'list' | 'map') => (): Expression =>
    typeExpression({ form, item: { type: 'JSON', optional: false } }, scope);

  const convert = (value: Json): Expression => {
    if (value === null) return `${json}.null`;
    if (typeof value === 'string') return call(`${json}.string`, text(value));
    if (typeof value === 'boolean') return call(`${json}.bool`, bool(value));
    if (isWhole(value))
      return value < 0 ? call(`${json}.integer`, integer(value)) : call(`${json}.natural`, natural(value));
    if (typeof value === 'number') return call(`${json}.double`, double(value));
    if (Array.isArray(value)) return call(`${json}.array`, list(value.map(convert), typeOf('list')));
    const entries = mapLiteral(Object.keys(value), (key) => convert(value[key] as Json), typeOf('map'));
    return call(`${json}.object`, entries);
  };
  return convert(whole);
}
