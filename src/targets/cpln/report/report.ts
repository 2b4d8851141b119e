import type { Finding } from '../../../diagnostics/finding.js';
import { codeBlock, escapeMarkdown, inlineCode, table } from '../../../diagnostics/formats/markdown-text.js';
import { findingSections } from '../../../diagnostics/formats/markdown.js';
import { checkedLine } from '../../../diagnostics/formats/summary.js';
import type { Outcome } from '../../../diagnostics/outcome.js';
import { groupBy, sortedBy } from '../../../support/collections.js';
import { count } from '../../../support/words.js';
import type { CplnResult } from '../index.js';
import type { Assessment } from '../assess.js';
import type { WorkloadStatus } from '../plan.js';
import type { WorkloadResource } from '../resources.js';
import { diagramOf, MOST_WORKLOADS_DRAWN } from './diagram.js';
import { stepsOf } from './steps.js';

const STATUSES: readonly WorkloadStatus[] = ['held', 'review', 'ready'];
const MOST_REASONS = 5;

/** The page that a team reviews before it applies a conversion. It has no secret value. */
export function migrationReport(outcome: Outcome, assessments: readonly Assessment[], result: CplnResult): string {
  const sorted = sortedBy(
    assessments,
    ({ status, workload }) => `${STATUSES.indexOf(status)} ${workload.gvc} ${workload.name}`,
  );
  const amount = (wanted: WorkloadStatus): number => sorted.filter(({ status }) => status === wanted).length;
  const diagram = sorted.length <= MOST_WORKLOADS_DRAWN ? diagramOf(sorted, result) : undefined;
  const rows = sorted.map((each) =>
    rowOf(each, result.workloads.get(each.workload) as WorkloadResource, result.gvcs.length > 1),
  );
  const parts = [
    '# Migration to Control Plane',
    !outcome.ok &&
      '**The conversion failed.** Mend the problems below first: the rest of this page covers only what did convert.',
    `${count(sorted.length, 'workload')}: **${amount('ready')} ready, ${amount('review')} to review, ${amount('held')} held.** ${escapeMarkdown(checkedLine(outcome.summary))}. ` +
      "The output is checked against Control Plane's published rules, not its live API.",
    rows.length > 0 && `## Workloads\n\n${table(['Workload', 'Status', 'From', 'Type', 'Reached from', 'Why'], rows)}`,
    diagram &&
      `## How they connect\n\n${codeBlock(diagram, 'mermaid')}\n\nGreen is ready, yellow is to review, and red is held. ` +
        'A thin arrow is a call that the manifests show. Workloads with no such link are only in the table.',
    result.resources.length > 0 && `## What to do\n\n${stepsOf(sorted, result)}`,
    ...findingSections(outcome.diagnostics),
  ];
  return `${parts.filter(Boolean).join('\n\n')}\n`;
}

function rowOf({ workload, status, warnings }: Assessment, { spec }: WorkloadResource, withGvc: boolean): string[] {
  const { name, gvc, manifest } = workload;
  const { external, internal } = spec.firewallConfig ?? {};
  const callers = {
    none: 'nothing',
    'same-gvc': 'its gvc',
    'same-org': 'the org',
    'workload-list': 'listed workloads',
  };
  return [
    inlineCode(withGvc ? `${gvc}/${name}` : name, true),
    status === 'held' ? '**held**' : status,
    manifest.kind,
    spec.type,
    external?.inboundAllowCIDR.length ? '**the internet**' : callers[internal?.inboundAllowType ?? 'none'],
    reasonsOf(warnings),
  ];
}

/** One message for each code, with what holds the workload first. */
function reasonsOf(warnings: readonly Finding[]): string {
  const groups = sortedBy(groupBy(warnings, ({ code }) => code).values(), ([first]) =>
    first?.hint.includes('kubeferry/release') ? '0' : '1',
  );
  const lines = groups
    .slice(0, MOST_REASONS)
    .map(([first, ...rest]) => escapeMarkdown(first?.message ?? '') + (rest.length > 0 ? ` (+${rest.length})` : ''));
  if (groups.length > MOST_REASONS) lines.push(`and ${groups.length - MOST_REASONS} more below`);
  return lines.length > 1 ? lines.map((line) => `• ${line}`).join('<br>') : lines.join('');
}
