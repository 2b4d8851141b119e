import { outcomeOf, type Outcome } from '../diagnostics/outcome.js';
import type { Source } from '../input/source.js';
import type { CommonOptions } from '../options.js';
import { examine } from './examine.js';

/** Gives the API server's verdict on the objects in `sources`. It throws only an `OptionError`. */
export async function validate(sources: readonly Source[], options: CommonOptions = {}): Promise<Outcome> {
  const { findings, tally } = await examine(sources, options);
  return outcomeOf(findings, tally, options);
}
