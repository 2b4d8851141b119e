import { unique } from '../../../../support/collections.js';
import { listed } from '../../../../support/words.js';
import { choiceOf, workloadAnnotation } from '../../annotations.js';
import type { Application, Workload } from '../../model.js';
import { INBOUND_TYPES, linkTo, type Firewall } from '../../resources.js';
import { admitsPort, type Isolation, type PolicyRule } from './network-policies.js';

interface Admission {
  readonly type: Firewall['internal']['inboundAllowType'];
  /** Those admitted beyond what the type says. */
  readonly others: readonly Workload[];
}

/** Which workloads may call this one. `namespaces` are those that share its gvc. */
export function internalFirewallOf(
  workload: Workload,
  policy: Isolation['ingress'],
  namespaces: readonly string[],
  app: Application,
): Firewall['internal'] {
  const { type, others } = policy ? admissionUnder(policy, workload, namespaces, app) : openAdmission(workload);
  const chosen = choiceOf(workloadAnnotation(workload, 'cpln.io/internal-inbound-allow-type'), INBOUND_TYPES);
  const finalType = chosen ?? (type === 'none' && workload.isCalledByKeda ? 'workload-list' : type);
  const admitted =
    finalType === 'workload-list' && type !== 'workload-list' ? [...others, ...workload.callers] : others;
  const links = unique(
    admitted
      .filter(({ gvc }) => finalType === 'workload-list' || gvc !== workload.gvc)
      .map(({ name, gvc }) => linkTo('workload', name, gvc)),
  ).sort();
  if (workload.isCalledByKeda) links.push('cpln://internal/keda');
  const isListed = links.length > 0 && finalType !== 'none' && finalType !== 'same-org';
  return { inboundAllowType: finalType, inboundAllowWorkload: isListed ? links : undefined };
}

/** Without a Service, nothing could find the pods. */
function openAdmission({ services, callers }: Workload): Admission {
  return { type: services.length > 0 ? 'same-gvc' : 'none', others: [...callers] };
}

function admissionUnder(
  { place, rules }: NonNullable<Isolation['ingress']>,
  workload: Workload,
  namespaces: readonly string[],
  { pods }: Application,
): Admission {
  const ports = [...workload.ports.keys()];
  const relevant = rules.filter((rule) => ports.length === 0 || ports.some((port) => admitsPort(rule, port, workload)));
  reportWiderPorts(relevant, ports, workload);
  const isForAll = relevant.some(({ isOpen, hasEveryPod }) => isOpen || hasEveryPod);
  if (isForAll) return { type: workload.isJob ? 'none' : 'same-gvc', others: [...workload.callers] };

  for (const rule of relevant) {
    for (const peer of rule.strangers.splice(0))
      peer.report('policy-differs', 'this selects no workload of the input, so it admits none', {
        severity: rule.looksAbroad && workload.waysIn.length > 0 ? 'note' : 'warning',
      });
    if (rule.blocks.length > 0 && workload.waysIn.length === 0)
      rule.place.report(
        'policy-differs',
        'workloads have no fixed addresses, so the address ranges here admit none of them',
      );
  }
  const whole = new Set(relevant.flatMap((rule) => [...rule.namespaces]));
  const isWholeGvc = namespaces.every((name) => whole.has(name));
  if (isWholeGvc) for (const name of namespaces) whole.delete(name);
  const others = [
    ...[...whole].flatMap((name) => pods.get(name)?.items ?? []),
    ...relevant.flatMap((rule) => [...rule.workloads]),
  ];

  const admitted = new Set(others);
  const refused = [...workload.callers].filter(
    (caller) => caller !== workload && !admitted.has(caller) && !(isWholeGvc && caller.gvc === workload.gvc),
  );
  if (refused.length > 0)
    place.report(
      'policy-differs',
      `${listed(refused.map(({ name }) => name))} names ${workload.name} as a host, but is turned away, as it was in the cluster`,
      { severity: 'note' },
    );
  return { type: isWholeGvc ? 'same-gvc' : others.length > 0 ? 'workload-list' : 'none', others };
}

/** A caller that is admitted to one port reaches them all. */
function reportWiderPorts(rules: readonly PolicyRule[], ports: readonly number[], workload: Workload): void {
  const open = rules.filter(({ isOpen, hasEveryPod }) => isOpen || hasEveryPod);
  const covers = (other: PolicyRule, rule: PolicyRule): boolean =>
    other === rule ||
    open.includes(other) ||
    (!open.includes(rule) &&
      [...rule.workloads].every((each) => other.workloads.has(each)) &&
      [...rule.namespaces].every((each) => other.namespaces.has(each)));
  for (const rule of rules) {
    if (!open.includes(rule) && rule.workloads.size + rule.namespaces.size === 0) continue;
    const gained = ports.filter(
      (port) =>
        !admitsPort(rule, port, workload) &&
        !rules.some((other) => admitsPort(other, port, workload) && covers(other, rule)),
    );
    if (gained.length === 0) continue;
    rule.place.report(
      'wider-access',
      `the firewall has no ports, so the callers of this rule also reach ${gained.length > 1 ? 'ports' : 'port'} ${listed(gained.map(String))} of ${workload.name}`,
    );
    return;
  }
}
