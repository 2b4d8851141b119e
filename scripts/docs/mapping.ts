import { CATALOGUE, type Code } from '../../src/diagnostics/catalogue/index.js';
import { escapeMarkdown, inlineCode, table } from '../../src/diagnostics/formats/markdown-text.js';
import { groupBy, unique } from '../../src/support/collections.js';
import { ANNOTATIONS } from '../../src/targets/cpln/annotations.js';
import { LEFTOVERS } from '../../src/targets/cpln/leftovers/kinds.js';
import { Leftover, type Leftovers } from '../../src/targets/cpln/leftovers/leftover.js';
import { object } from '../../src/targets/cpln/leftovers/metadata.js';
import { POD_METADATA, POD_SPEC } from '../../src/targets/cpln/leftovers/pod.js';
import { OTHER_KINDS, USED_KINDS } from '../../src/targets/cpln/objects.js';

const INTRODUCTION = `# Mapping to Control Plane

What each kind becomes, and what is said of each field that does not carry over. [Migrating](migrating.md) explains the
decisions, and [Diagnostics](diagnostics.md) the codes.`;

const FIELDS_INTRODUCTION = `## Fields that are left out

A field is reported only when no processor has used it. One that is in no table gets the warning \`field-dropped\`. Lists
are looked through, \`*\` stands for any other name, and paths leave out a leading \`spec\`. Where a warning has †, a value that asks for nothing special, such as
the default, gets only a note.`;

const STANDARD = 'A `standard` workload, or a `stateful` one if it has a disk of its own';
const SECRET = 'A dictionary secret, and an opaque one for each file that is binary or mounted alone';
const ROUTES = 'A domain for each host, with its routes, and public access to their workloads';

const RESULTS: Readonly<Record<string, string>> = {
  Deployment: STANDARD,
  ReplicaSet: STANDARD,
  ReplicationController: STANDARD,
  StatefulSet: 'A `stateful` workload, and a volume set for each claim template',
  DaemonSet: 'A workload with one replica',
  Pod: 'A workload with one replica; as a Job if it is not always restarted',
  Job: 'A suspended `cron` workload, to start by hand',
  CronJob: 'A `cron` workload',
  ConfigMap: SECRET,
  Secret: `${SECRET}. A pull secret is a docker secret, and a domain's certificate a tls secret`,
  Service: "The workload's ports, its internal firewall and its host name. A LoadBalancer also makes it public",
  ServiceAccount: "Pull secrets of the gvc, and the cloud role of the workload's identity",
  Namespace: 'A gvc, which is written only with `--location`',
  PersistentVolumeClaim: 'A volume set',
  PersistentVolume: 'The size and file system of the volume set for its claim',
  StorageClass: 'The performance class and file system of volume sets',
  HorizontalPodAutoscaler: "The workload's autoscaling",
  ScaledObject: "The workload's autoscaling, through KEDA",
  Ingress: ROUTES,
  HTTPRoute: ROUTES,
  GRPCRoute: ROUTES,
  Gateway: 'The hosts and certificates of its routes',
  NetworkPolicy: 'The firewalls of the workloads that it selects',
};

interface Row {
  readonly path: readonly string[];
  readonly leftover: Leftover;
}

export function mappingPage(): string {
  const parts = [
    INTRODUCTION,
    ['## Kinds', kindsTable()],
    ['## Other kinds', 'These are left out. Any kind that is in neither table gets a warning.', otherKindsTable()],
    ['## Annotations', "A workload's annotation may stand on the object or on its pod template.", annotationsTable()],
    FIELDS_INTRODUCTION,
    fieldSections(),
  ];
  return `${parts.flat().join('\n\n')}\n`;
}

function kindsTable(): string {
  const missing = [...USED_KINDS.keys()].find((kind) => !(kind in RESULTS));
  if (missing) throw new Error(`scripts/docs/mapping.ts does not say what a ${missing} becomes`);
  const byResult = groupBy(Object.keys(RESULTS), (kind) => RESULTS[kind] ?? '');
  return table(
    ['Kind', 'Becomes'],
    Array.from(byResult, ([result, kinds]) => [kinds.join(', '), result]),
  );
}

function otherKindsTable(): string {
  const rows = OTHER_KINDS.map(({ kinds, code, reason, hint }) => [
    kinds.join(', '),
    CATALOGUE[code].severity,
    escapeMarkdown(hint ? `${reason}. ${hint}` : reason),
  ]);
  return table(['Kind', 'Gets a', 'Why'], rows);
}

function annotationsTable(): string {
  const rows = Object.entries(ANNOTATIONS).map(([name, [place, meaning]]) => [inlineCode(name), place, meaning]);
  return table(['Annotation', 'On', 'Meaning'], rows);
}

/** What many kinds share is shown once. */
function fieldSections(): string[] {
  const common = rowsOf(object({}));
  const pod = rowsOf({ metadata: POD_METADATA, spec: { ...POD_SPEC } });
  const shown = new Set(common.map(identityOf));
  const isNew = (row: Row): boolean => !shown.has(identityOf(row));
  const sections: [string, Row[]][] = [
    ['Any object', common],
    ['Pods and pod templates', pod.filter(isNew)],
  ];
  for (const row of pod) if (row.path[0] === 'metadata') shown.add(identityOf(row));
  for (const [leftovers = {}, kinds] of groupBy(Object.keys(LEFTOVERS), (kind) => LEFTOVERS[kind]))
    sections.push([kinds.join(', '), rowsOf(leftovers).filter(isNew)]);
  return sections.flatMap(([title, rows]) => (rows.length > 0 ? [`### ${title}`, fieldsTable(rows)] : []));
}

function rowsOf(leftovers: Leftovers, parent: readonly string[] = []): Row[] {
  if (leftovers === POD_SPEC) return [];
  // Fields that share a table, such as both kinds of container, share its rows.
  return [...groupBy(Object.keys(leftovers), (name) => leftovers[name])].flatMap(([rule = {}, names]) =>
    rule instanceof Leftover
      ? names.map((name) => ({ path: [...parent, name], leftover: rule }))
      : rowsOf(rule, [...parent, names.length > 1 ? `{${names.join(',')}}` : names.join('')]),
  );
}

/** The same for a row wherever its metadata stands. */
function identityOf({ path, leftover: { code, reason } }: Row): string {
  const start = path.includes('metadata') ? path.lastIndexOf('metadata') : code ? 0 : -1;
  return `${path.slice(start).join('.')} ${reason}`;
}

function fieldsTable(rows: readonly Row[]): string {
  const alike = groupBy(rows, ({ leftover }) => `${verdictOf(leftover)}\n${escapeMarkdown(leftover.reason)}`);
  const cells = Array.from(alike, ([saying, same]) => [fieldsCell(same), ...saying.split('\n')]);
  return table(['Fields', 'Gets', 'Why'], cells);
}

function fieldsCell(rows: readonly Row[]): string {
  const byParent = groupBy(rows, ({ path }) =>
    path
      .slice(0, -1)
      .join('.')
      .replace(/^spec\.(?=.)/, ''),
  );
  return Array.from(byParent, ([parent, inside]) => {
    const names = unique(inside.map(({ path }) => inlineCode(path.at(-1) ?? '', true))).join(', ');
    return parent ? `${escapeMarkdown(parent)}: ${names}` : names;
  }).join('<br>');
}

function verdictOf({ code, harmless }: Leftover): string {
  if (code === undefined) return 'nothing';
  return isNote(code) ? 'a note' : inlineCode(code) + (harmless ? ' †' : '');
}

function isNote(code: Code): boolean {
  return CATALOGUE[code].severity === 'note';
}
