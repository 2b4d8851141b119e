import type { Field } from '../../../kubernetes/field.js';
import type { IPAddress, ServiceCIDR } from '../../../kubernetes/types.generated.js';
import { hasHostBits, parseRange } from '../../../kubernetes/addresses.js';
import { canonicalAddress, ipRange, onePerFamily } from '../addresses.js';
import { everyItem, optional, required, withinRequired } from '../checks.js';
import { dnsSubdomain, pathSegment } from '../formats.js';

export function checkServiceCidr(serviceCidr: Field<ServiceCIDR>): void {
  const spec = serviceCidr.at('spec');
  required(spec, 'cidrs', (ranges) => onePerFamily(ranges.map(parseRange)));
  everyItem(spec, 'cidrs', (text) => {
    const range = parseRange(text);
    return range && hasHostBits(range)
      ? 'must be written with the first address of the range'
      : (ipRange(text) ?? canonicalAddress(text.replace(/\/.*/, '')));
  });
}

export function checkIpAddress(address: Field<IPAddress>): void {
  withinRequired(address.at('spec'), 'parentRef', (parent) => {
    optional(parent, 'group', dnsSubdomain);
    required(parent, 'resource', pathSegment);
    required(parent, 'name', pathSegment);
    optional(parent, 'namespace', pathSegment);
  });
}
