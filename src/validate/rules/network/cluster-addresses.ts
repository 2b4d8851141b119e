/** The addresses of a Service inside the cluster. Whether the cluster has such a range or family is not known here. */
import type { Field } from '../../../kubernetes/field.js';
import type { ServiceSpec } from '../../../kubernetes/types.generated.js';
import { parseAddress } from '../../../kubernetes/addresses.js';
import { ipAddress, onePerFamily } from '../addresses.js';
import { distinct, each, everyItem, forbidden, hasEntries, ifSet, invalid, optional, refuse } from '../checks.js';

export function checkClusterAddresses(spec: Field<ServiceSpec>): void {
  const { type, clusterIP, clusterIPs, ipFamilies, ipFamilyPolicy } = spec.value;
  if (!clusterIP && !clusterIPs && !ipFamilies && !ipFamilyPolicy) return;
  if (type === 'ExternalName') {
    for (const key of ['clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy'] as const) {
      if (spec.value[key]) forbidden(spec, key, 'when the type is ExternalName');
    }
    return;
  }

  if (clusterIP !== 'None')
    optional(spec, 'clusterIP', (text) => ipAddress(text) && 'must be an IP address, or "None"');
  else if (type === 'NodePort' || type === 'LoadBalancer')
    invalid(spec, 'clusterIP', `is not allowed when the type is ${type}`);
  if (clusterIPs?.length && clusterIPs[0] !== clusterIP)
    invalid(spec, 'clusterIPs', 'must start with the value of clusterIP');
  else if (clusterIPs && clusterIPs.length > 1) {
    everyItem(spec, 'clusterIPs', ipAddress);
    ifSet(spec, 'clusterIPs', (addresses) => onePerFamily(addresses.map(parseAddress)));
  }
  checkFamilies(spec);
}

function checkFamilies(spec: Field<ServiceSpec>): void {
  const { clusterIP = '', clusterIPs = [], ipFamilies = [], ipFamilyPolicy, selector } = spec.value;
  everyItem(spec, 'ipFamilies', ['IPv4', 'IPv6']);
  distinct(spec, 'ipFamilies');
  each(spec, 'ipFamilies', (family) => {
    const address = parseAddress(family.key === 0 ? clusterIP : (clusterIPs[family.key as number] ?? ''));
    if (address && address.family !== family.value)
      refuse(family, 'is not the family of the cluster IP in the same place');
  });
  const defaultPolicy = clusterIP === 'None' && !hasEntries(selector) ? 'RequireDualStack' : 'SingleStack';
  if ((ipFamilyPolicy ?? defaultPolicy) === 'SingleStack' && (ipFamilies.length > 1 || clusterIPs.length > 1)) {
    invalid(spec, 'ipFamilyPolicy', 'must be PreferDualStack or RequireDualStack for two families of addresses');
  }
}
