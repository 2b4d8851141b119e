import type { Outcome } from '../../diagnostics/outcome.js';
import type { Source } from '../../input/source.js';
import type { CommonOptions } from '../../options.js';
import { validateWith } from '../../validate/validate.js';
import { LENGTH_PER_THREAD } from './settings.js';

/** As the library's `validate`, with the help of other threads where the input is large enough to pay for them. */
export async function validateInThreads(sources: readonly Source[], options: CommonOptions): Promise<Outcome> {
  const length = sources.reduce((sum, { text }) => sum + text.length, 0);
  const startScreeners = length >= LENGTH_PER_THREAD ? (await import('./pool.js')).startThreads : undefined;
  return validateWith(startScreeners, sources, options);
}
