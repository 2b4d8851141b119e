import type { OutputFile } from '../output-file.js';
import type { TargetInput } from '../target.js';

export function toDhall(_input: TargetInput): Promise<OutputFile[]> {
  return Promise.resolve([]);
}
