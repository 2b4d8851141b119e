import { codeBlock, inlineCode } from '../../../diagnostics/formats/markdown-text.js';
import { groupBy, unique } from '../../../support/collections.js';
import { shellWord } from '../../../support/shell.js';
import { listed } from '../../../support/words.js';
import type { CplnResult } from '../index.js';
import type { Chore } from '../model.js';
import type { Assessment } from '../assess.js';

const MOST_NAMED = 30;

interface Step {
  readonly text: string;
  readonly commands?: readonly string[];
}

/** What to do, in order, as a numbered list. */
export function stepsOf(assessments: readonly Assessment[], { resources, gvcs, app }: CplnResult): string {
  const byKind = groupBy(app.output.chores, ({ kind }) => kind);
  const chores = (kind: Chore['kind'], command: (chore: Chore) => string): string[] =>
    unique((byKind.get(kind) ?? []).map(command));
  const names = (kind: string): string[] =>
    resources.filter((each) => each.kind === kind).map(({ name }) => inlineCode(name));
  const named = (items: string[]): string => listed(items, 'and', MOST_NAMED);
  const held = assessments.filter(({ status }) => status === 'held').map(({ workload }) => inlineCode(workload.name));
  const writesGvcs = app.settings.locations.length > 0;
  const gvcSetting = (kind: Chore['kind'], setting: (chore: Chore) => string): string[] =>
    writesGvcs ? [] : chores(kind, (chore) => `cpln gvc update ${chore.gvc} --set ${setting(chore)}`);
  const [domains, disks] = [names('domain'), names('volumeset')];

  const steps: (Step | false)[] = [
    held.length > 0 && {
      text: `Settle what holds ${named(held)}, and convert again. A held workload is applied, but does not run.`,
    },
    !writesGvcs && {
      text: 'Create each gvc that does not exist yet, in the locations of your choice.',
      commands: gvcs.map((gvc) => `cpln gvc create --name ${gvc} --location LOCATION`),
    },
    {
      text: 'Create the secrets that the input names but does not have.',
      commands: [
        ...Array.from(
          groupBy(byKind.get('create-secret') ?? [], ({ name }) => name),
          ([name, uses]) => {
            const entries = unique(uses.map(({ key = 'KEY' }) => `--entry ${shellWord(`${key}=VALUE`)}`));
            return `cpln secret create-dictionary --name ${name} ${entries.join(' ')}`;
          },
        ),
        ...chores('create-pull-secret', ({ name }) => `cpln secret create-docker --name ${name} --file config.json`),
      ],
    },
    {
      text: 'Switch on what the workloads need in their gvc.',
      commands: [
        ...gvcSetting('keda', () => 'spec.keda.enabled=true'),
        ...gvcSetting('dedicated-balancer', () => 'spec.loadBalancer.dedicated=true'),
      ],
    },
    domains.length > 0 && {
      text: `Prove that you own ${named(domains)}, with the TXT record that Control Plane asks for when a domain is created.`,
    },
    {
      text: `Apply the output, converted with the same paths and flags as this report.${writesGvcs ? ' It has the gvcs, and so replaces any live gvc of the same name, with its locations and variables.' : ''}`,
      commands: ['kubeferry convert ... | cpln apply -f -'],
    },
    {
      text: 'Give the pull secrets to the gvc.',
      commands: gvcSetting('pull-secret', ({ name }) => `spec.pullSecretLinks+=${name}`),
    },
    disks.length > 0 && { text: `Copy your data into ${named(disks)}. A volume set starts empty.` },
    {
      text: 'Start the one-off jobs when they are due.',
      commands: chores('start-job', ({ name, gvc }) => `cpln workload cron start ${name} --gvc ${gvc}`),
    },
    domains.length > 0 && {
      text: 'Once all is well, point DNS at the platform with the CNAME records that each domain shows.',
    },
  ];
  return steps
    .filter((step): step is Step => step !== false && step.commands?.length !== 0)
    .map(({ text, commands }, index) => {
      const number = `${index + 1}. `;
      const block = commands
        ? `\n\n${codeBlock(commands.join('\n'), 'sh').replace(/^/gm, ' '.repeat(number.length))}`
        : '';
      return number + text + block;
    })
    .join('\n\n');
}
