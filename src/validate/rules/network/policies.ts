import type { Field } from '../../../kubernetes/field.js';
import type {
  IPBlock,
  NetworkPolicy,
  NetworkPolicyPeer,
  NetworkPolicyPort,
} from '../../../kubernetes/types.generated.js';
import { contains, parseRange } from '../../../kubernetes/addresses.js';
import { ipRange } from '../addresses.js';
import { between, each, everyItem, forbidden, ifSet, maxItems, required, within } from '../checks.js';
import { portNumberOrName } from '../formats.js';
import { checkLabelSelector } from '../selectors.js';

export function checkNetworkPolicy(policy: Field<NetworkPolicy>): void {
  const spec = policy.at('spec');
  within(spec, 'podSelector', checkLabelSelector);
  maxItems(spec, 'policyTypes', 2);
  everyItem(spec, 'policyTypes', ['Ingress', 'Egress']);
  each(spec, 'ingress', (rule) => {
    each(rule, 'ports', checkPort);
    each(rule, 'from', checkPeer);
  });
  each(spec, 'egress', (rule) => {
    each(rule, 'ports', checkPort);
    each(rule, 'to', checkPeer);
  });
}

function checkPort(port: Field<NetworkPolicyPort>): void {
  const first = port.value.port;
  ifSet(port, 'port', portNumberOrName);
  if (typeof first === 'number') between(port, 'endPort', first, 65535);
  else forbidden(port, 'endPort', 'unless port is a number');
}

function checkPeer(peer: Field<NetworkPolicyPeer>): void {
  const { podSelector, namespaceSelector, ipBlock } = peer.value;
  if (podSelector ?? namespaceSelector)
    forbidden(peer, 'ipBlock', 'together with a selector: make it an item of its own');
  else if (!ipBlock) peer.report('required-value', 'a peer needs a podSelector, a namespaceSelector or an ipBlock');
  within(peer, 'podSelector', checkLabelSelector);
  within(peer, 'namespaceSelector', checkLabelSelector);
  within(peer, 'ipBlock', checkBlock);
}

function checkBlock(block: Field<IPBlock>): void {
  required(block, 'cidr', ipRange);
  const whole = parseRange(block.value.cidr);
  everyItem(block, 'except', (text) => {
    const part = parseRange(text);
    if (!part || !whole) return ipRange(text);
    return contains(whole, part) && part.prefixLength > whole.prefixLength
      ? undefined
      : 'must be a smaller range inside cidr';
  });
}
