import { groupBy } from '../../../support/collections.js';
import { count } from '../../../support/words.js';
import type { CplnResult } from '../index.js';
import type { Workload } from '../model.js';
import type { Assessment } from '../assess.js';
import { linkTo } from '../resources.js';

/** A workload that this many others call, such as a collector of traces, says so in its box instead of by arrows. */
const MOST_ARROWS_IN = 6;
/** Past this, a picture says less than the table. */
export const MOST_WORKLOADS_DRAWN = 80;

const STYLES = [
  'classDef ready fill:#dcf5e3,stroke:#1a7f37,color:#111',
  'classDef review fill:#fff4cc,stroke:#9a6700,color:#111',
  'classDef held fill:#ffdcd7,stroke:#cf222e,stroke-dasharray:5 3,color:#111',
  'classDef plain fill:#eef2f7,stroke:#57606a,color:#111',
];

function label(...lines: (string | false)[]): string {
  const escape = (text: string): string =>
    text.replace(/[^\w .,:/-]/gu, (character) => `#${character.codePointAt(0)};`);
  return `"${lines
    .filter((line) => line !== false)
    .map(escape)
    .join('<br>')}"`;
}

/** A Mermaid chart of domains, workloads, calls and disks. Workloads that are linked to nothing are left to the table. */
export function diagramOf(
  assessments: readonly Assessment[],
  { resources, workloads }: CplnResult,
): string | undefined {
  const ids = new Map<unknown, string>();
  const idOf = (thing: unknown): string => ids.get(thing) ?? (ids.set(thing, `n${ids.size}`).get(thing) as string);
  const byLink = new Map(
    assessments.map(({ workload }) => [linkTo('workload', workload.name, workload.gvc), workload]),
  );
  const callersOf = (workload: Workload): Workload[] =>
    [...workload.callers].filter((caller) => caller !== workload && workloads.has(caller));
  const [outer, edges] = [new Set<string>(), new Set<string>()];

  const behindDomain = new Set<Workload>();
  for (const domain of resources.filter((each) => each.kind === 'domain')) {
    outer.add(`${idOf(domain)}([${label(domain.name)}]):::plain`);
    for (const { workloadLink } of domain.spec.ports.flatMap(({ routes }) =>
      routes.flatMap((route) => [route, ...(route.canaries ?? [])]),
    )) {
      const workload = byLink.get(workloadLink) as Workload;
      behindDomain.add(workload);
      edges.add(`${idOf(domain)} ${isPublic(workload) ? '==>' : '-. closed .->'} ${idOf(workload)}`);
    }
  }
  function isPublic(workload: Workload): boolean {
    return Boolean(workloads.get(workload)?.spec.firewallConfig?.external.inboundAllowCIDR.length);
  }
  for (const { workload } of assessments) {
    if (isPublic(workload) && !behindDomain.has(workload)) {
      outer.add(`${idOf('internet')}([internet]):::plain`);
      edges.add(`${idOf('internet')} ==> ${idOf(workload)}`);
    }
    const callers = callersOf(workload);
    if (callers.length > MOST_ARROWS_IN) idOf(workload);
    else for (const caller of callers) edges.add(`${idOf(caller)} --> ${idOf(workload)}`);
    for (const disk of workload.disks) edges.add(`${idOf(workload)} --- ${idOf(disk)}`);
  }
  if (edges.size === 0) return undefined;

  const drawn = assessments.filter(({ workload }) => ids.has(workload));
  const groups = groupBy(drawn, ({ workload }) => workload.gvc);
  const boxes = [...groups].flatMap(([gvc, inside]) => {
    const nodes = inside.flatMap(({ workload, status }) => {
      const callers = callersOf(workload).length;
      const text = label(
        workload.name,
        status === 'held' && 'held',
        callers > MOST_ARROWS_IN && `called by ${count(callers, 'workload')}`,
      );
      const disks = Array.from(
        workload.disks,
        (disk) => `${idOf(disk)}[(${label(disk.name, `${disk.spec.initialCapacity} GB`)})]:::plain`,
      );
      return [`${idOf(workload)}[${text}]:::${status}`, ...disks];
    });
    return groups.size > 1
      ? [`subgraph ${idOf(`gvc ${gvc}`)}[${label(`gvc ${gvc}`)}]`, ...new Set(nodes), 'end']
      : [...new Set(nodes)];
  });
  return ['flowchart LR', ...outer, ...boxes, ...edges, ...STYLES].join('\n  ');
}
