/** Changes valid objects at random, and compares the verdicts of `validate` with those of a live API server. */
import { Command } from 'commander';
import type { JsonObject } from '../../src/support/json.js';
import { count } from '../../src/support/words.js';
import { SchemaRegistry } from '../../src/validate/schemas/registry.js';
import { serverPackages, startApiServer, type ApiServer } from '../support/api-server.js';
import { condaInstall } from '../support/conda.js';
import { Comparison } from './comparison.js';
import { ruleCases, validObjects } from './fixtures.js';
import { Mutator, type Fixture } from './mutate.js';
import { Random } from './random.js';

const REQUESTS_AT_ONCE = 4;

const options = new Command('npm run test:cluster --')
  .option('--seed <text>', 'which mutants to make', '1')
  .option('--count <number>', 'how many to make', Number, 10_000)
  .option('--kind <kind...>', 'try only objects of these kinds')
  .option('--kubernetes-version <X.Y>', 'install that server from conda-forge, even if one is on PATH')
  .parse()
  .opts<{ seed: string; count: number; kind?: string[]; kubernetesVersion?: string }>();

function isWanted({ kind }: JsonObject): boolean {
  return options.kind?.includes(kind as string) ?? true;
}

async function compare(server: ApiServer): Promise<boolean> {
  const { minor, gitVersion } = JSON.parse((await server.request('/version')).body) as {
    minor: string;
    gitVersion: string;
  };
  const registry = await SchemaRegistry.load(`1.${parseInt(minor)}`, []);
  const comparison = new Comparison(server, registry.minor);

  const fixtures: Fixture[] = [];
  for (const object of validObjects().filter(isWanted)) {
    const description = registry.describe(object.apiVersion as string, object.kind as string);
    // An older server refuses the fixtures that use newer fields.
    if ((await comparison.judge({ object, changes: [] })) && description) fixtures.push({ object, description });
  }
  if (fixtures.length === 0) throw new Error('the server accepts no fixture of those kinds');
  for (const { object, title } of ruleCases()) {
    if (isWanted(object)) await comparison.judge({ object, changes: [title] });
  }

  const mutator = new Mutator(fixtures);
  let made = 0;
  const work = async (): Promise<void> => {
    while (made < options.count) await comparison.judge(mutator.mutate(new Random(`${options.seed}/${made++}`)));
  };
  await Promise.all(Array.from({ length: REQUESTS_AT_ONCE }, work));

  console.log(comparison.report());
  console.log(
    `Kubernetes ${gitVersion}, seed ${options.seed}: ${count(made, 'mutant')} of ${count(fixtures.length, 'fixture')}`,
  );
  return comparison.agrees;
}

const server = await startApiServer(
  options.kubernetesVersion && condaInstall(serverPackages(options.kubernetesVersion)),
);
try {
  process.exitCode = (await compare(server)) ? 0 : 1;
} finally {
  await server.stop();
}
