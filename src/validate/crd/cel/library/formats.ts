import { own } from '../../../../support/json.js';
import type { Format } from '../../../rules/checks.js';
import {
  asPrefix,
  dnsLabel,
  dnsSubdomain,
  labelValue,
  letterFirstLabel,
  qualifiedName,
} from '../../../rules/formats.js';
import { STRING_FORMATS } from '../../grammars/formats.js';
import { Boxed, optional } from '../values.js';
import { overload, reading, since } from './overload.js';

const FORMAT = 'kubernetes.NamedFormat';
const STEPS_PER_READ = 32;

function ofSchema(name: string): [string, Format] {
  const format = STRING_FORMATS[name];
  return [name, (text) => (format?.test(text) ? undefined : `must be ${format?.expected}`)];
}

const NAMED_FORMATS: Readonly<Record<string, Format>> = {
  dns1123Label: dnsLabel,
  dns1123Subdomain: dnsSubdomain,
  dns1035Label: letterFirstLabel,
  dns1123LabelPrefix: (text) => dnsLabel(asPrefix(text)),
  dns1123SubdomainPrefix: (text) => dnsSubdomain(asPrefix(text)),
  dns1035LabelPrefix: (text) => letterFirstLabel(asPrefix(text)),
  qualifiedName,
  labelValue,
  ...Object.fromEntries(['uri', 'uuid', 'byte', 'date', 'datetime'].map(ofSchema)),
};

export const FORMATS = since(31, [
  ...Object.keys(NAMED_FORMATS).map((name) => overload(`format.${name}(): ${FORMAT}`, () => new Boxed(FORMAT, name))),
  overload(`format.named(string): optional<${FORMAT}>`, (name: string) =>
    optional(own(NAMED_FORMATS, name) && new Boxed(FORMAT, name)),
  ),
  overload(
    `.validate(${FORMAT}, string): optional<list<string>>`,
    ({ value: name }: Boxed<string>, text: string) => {
      const complaint = NAMED_FORMATS[name]?.(text);
      return optional(complaint === undefined ? undefined : [complaint]);
    },
    (_, text) => ({ cost: reading(text.size) * STEPS_PER_READ }),
  ),
]);
