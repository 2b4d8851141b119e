import { addTo } from '../../src/support/collections.js';
import type { ApiServer } from '../support/api-server.js';
import { knownDifference } from './known-differences.js';
import type { Mutant } from './mutate.js';
import { DryRun, ourVerdict } from './verdicts.js';

/** Asks both judges about each object, and keeps the score. */
export class Comparison {
  private readonly dryRun: DryRun;
  private readonly tally = new Map<string, number>();
  private readonly disagreements = new Map<string, string[]>();

  constructor(
    server: ApiServer,
    private readonly minor: number,
  ) {
    this.dryRun = new DryRun(server);
  }

  get agrees(): boolean {
    return this.disagreements.size === 0;
  }

  /** Returns whether the server accepts it. */
  async judge(mutant: Mutant): Promise<boolean> {
    const theirs = await this.dryRun.refusal(mutant.object);
    const ours = await ourVerdict(mutant.object, `1.${this.minor}`).catch((error: Error) => error);
    if (ours instanceof Error) this.disagree('crashed', String(ours.stack), mutant);
    else if (!ours.refusal === !theirs) this.count(theirs ? 'refused by both' : 'accepted by both');
    else {
      const known = knownDifference(mutant.object, ours, theirs, this.minor);
      if (known) this.count(known);
      else this.disagree(theirs ? 'wrongly accepted' : 'wrongly refused', theirs ?? ours.refusal ?? '', mutant);
    }
    return !theirs;
  }

  /** An example of each kind of disagreement, and then the counts. */
  report(): string {
    const examples = [...this.disagreements.values()].map((alike) =>
      alike.length > 1 ? `${alike.sort()[0]}\n    and ${alike.length - 1} like it` : alike.join(),
    );
    const counts = [...this.tally].sort().map(([outcome, amount]) => `${String(amount).padStart(7)} ${outcome}`);
    return [...examples.sort(), ...counts].join('\n');
  }

  private count(outcome: string): void {
    this.tally.set(outcome, (this.tally.get(outcome) ?? 0) + 1);
  }

  private disagree(outcome: string, reason: string, { object, changes }: Mutant): void {
    const lines = [`${outcome}: ${object.kind as string}: ${reason}`, ...changes].map((line) => line.slice(0, 300));
    addTo(this.disagreements, `${outcome} ${gistOf(reason)}`, lines.join('\n    '));
    this.count(outcome);
  }
}

/** A refusal without its values, indexes and the start of its path, so that those of one kind can be folded. */
function gistOf(reason: string): string {
  return reason
    .replace(/"(?:[^"\\]|\\.)*"|\[[^\s\]]*\]|-?\d+/g, '')
    .replace(/^\[?\S*\.(\w+:)/, '$1')
    .slice(0, 70);
}
