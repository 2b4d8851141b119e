import { createHash } from 'node:crypto';

/** Choices that depend on the seed alone. */
export class Random {
  private drawn = 0;

  constructor(private readonly seed: string) {}

  below(limit: number): number {
    return createHash('sha256').update(`${this.seed}/${this.drawn++}`).digest().readUInt32BE() % limit;
  }

  oneIn(times: number): boolean {
    return this.below(times) === 0;
  }

  /** `items` must not be empty. */
  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }
}
