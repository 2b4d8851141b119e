import type { OutputFile } from '../output-file.js';
import type { TargetInput } from '../target.js';
import type { HelmOptions } from './options.js';

export function toHelm(_input: TargetInput, options: HelmOptions): Promise<OutputFile[]> {
  const name = JSON.stringify(options.chartName ?? 'chart');
  return Promise.resolve([{ path: 'Chart.yaml', content: `apiVersion: v2\nname: ${name}\nversion: 0.1.0\n` }]);
}
