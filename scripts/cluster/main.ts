/** Changes valid objects at random, and compares the verdicts of `validate` with those of a live API server. */
import { Command } from 'commander';
import { addTo } from '../../src/support/collections.js';
import { count } from '../../src/support/words.js';
import { SchemaRegistry } from '../../src/validate/schemas/registry.js';
import { serverPackages, startApiServer, type ApiServer } from '../support/api-server.js';
import { condaInstall } from '../support/conda.js';
import { ruleCases, validObjects } from './fixtures.js';
import { Mutator, type Fixture, type Mutant } from './mutate.js';
import { Random } from './random.js';
import { knownDifference } from './known-differences.js';
import { DryRun, ourRefusal } from './verdicts.js';

const REQUESTS_AT_ONCE = 4;

const options = new Command('npm run test:cluster --')
  .option('--seed <text>', 'which mutants to make', '1')
  .option('--count <number>', 'how many to make', Number, 5000)
  .option('--kind <kind...>', 'change only objects of these kinds')
  .option('--kubernetes-version <X.Y>', 'install that server from conda-forge, even if one is on PATH')
  .parse()
  .opts<{ seed: string; count: number; kind?: string[]; kubernetesVersion?: string }>();

function programsFolder(): string | undefined {
  return options.kubernetesVersion && condaInstall(serverPackages(options.kubernetesVersion));
}

async function compare(server: ApiServer): Promise<boolean> {
  const { major, minor } = JSON.parse((await server.request('/version')).body) as Record<string, string>;
  const version = `${major}.${parseInt(minor ?? '')}`;
  const registry = await SchemaRegistry.load(version, []);
  const dryRun = new DryRun(server);
  const disagreements = new Map<string, string[]>();
  const tally = new Map<string, number>();

  /** Returns whether the server accepts it. */
  async function judge({ object, changes }: Mutant): Promise<boolean> {
    const theirs = await dryRun.refusal(object);
    const ours = await ourRefusal(object, version).catch((error: Error) => error);
    const known = ours instanceof Error ? undefined : knownDifference(object, ours, theirs, registry.minor);
    let outcome = theirs ? 'refused by both' : 'accepted by both';
    if (known) outcome = known;
    else if (ours instanceof Error || !ours !== !theirs) {
      outcome = ours instanceof Error ? 'crashed' : ours ? 'wrongly refused' : 'wrongly accepted';
      const reason = ours instanceof Error ? String(ours.stack) : (ours ?? theirs ?? '');
      const example = [`${outcome}: ${object.kind as string}: ${reason}`, ...changes].map((line) => line.slice(0, 300));
      addTo(disagreements, `${outcome} ${gistOf(reason)}`, example.join('\n    '));
    }
    tally.set(outcome, (tally.get(outcome) ?? 0) + 1);
    return !theirs;
  }

  const fixtures: Fixture[] = [];
  for (const object of validObjects()) {
    const description = registry.describe(object.apiVersion as string, object.kind as string);
    const isWanted = options.kind?.includes(object.kind as string) ?? true;
    if (!description || !isWanted || !(await dryRun.serves(object))) continue;
    if (await judge({ object, changes: [] })) fixtures.push({ object, description });
  }

  for (const { object, title } of ruleCases()) {
    if (options.kind?.includes(object.kind as string) ?? true) await judge({ object, changes: [title] });
  }

  const mutator = new Mutator(fixtures);
  let made = 0;
  const work = async (): Promise<void> => {
    while (made < options.count) await judge(mutator.mutate(new Random(`${options.seed}/${made++}`)));
  };
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));

  for (const [first, ...others] of [...disagreements.values()].map((examples) => examples.sort()).sort()) {
    console.log(others.length > 0 ? `${first}\n    and ${others.length} like it` : first);
  }
  console.log(
    `Kubernetes ${version}, seed ${options.seed}: ${count(fixtures.length, 'fixture')}, ${count(made, 'mutant')}`,
  );
  for (const [outcome, amount] of [...tally].sort()) console.log(`  ${amount} ${outcome}`);
  return disagreements.size === 0;
}

/** A refusal without its values, indexes and the start of its path, so that those of one kind can be folded. */
function gistOf(reason: string): string {
  return reason
    .replace(/"(?:[^"\\]|\\.)*"|\[[^\s\]]*\]|-?\d+/g, '')
    .replace(/^\[?\S*\.(\w+:)/, '$1')
    .slice(0, 70);
}

const server = await startApiServer(programsFolder());
try {
  process.exitCode = (await compare(server)) ? 0 : 1;
} finally {
  await server.stop();
}
