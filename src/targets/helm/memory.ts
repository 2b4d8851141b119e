import { finding, type Finding } from '../../diagnostics/finding.js';
import { tryParseYaml } from '../../input/yaml.js';
import { isObject } from '../../support/json.js';
import type { OutputFile } from '../output-file.js';
import type { ReadFile } from './options.js';

/** Where a run leaves what the next one needs in order to keep the user's edits. docs/helm.md has the format. */
export const MEMORY_FOLDER = '.kubeferry-helm';
const MEMORY_FILE = `${MEMORY_FOLDER}/chart.json`;
const FORMAT = 1;

export interface Memory {
  /** Keys and named templates derive from it, so it outlasts a change of the folder's name. */
  readonly name: string;
  /** By the id of a claim. */
  readonly keys: Readonly<Record<string, string>>;
}

export function readMemory(read: ReadFile, findings: Finding[]): Memory | undefined {
  const text = read(MEMORY_FILE);
  if (text === undefined) return undefined;
  const stored = tryParseYaml(text);
  const { format, name, keys } = isObject(stored) ? stored : ({} as Record<string, undefined>);
  // Both go into templates as they are.
  const isName = typeof name === 'string' && /^[a-z\d][a-z\d-]*$/.test(name);
  const areKeys =
    isObject(keys) && Object.values(keys).every((key) => typeof key === 'string' && /^([a-z]\w*)?$/.test(key));
  if (format === FORMAT && isName && areKeys) return { name, keys: keys as Record<string, string> };

  const isNewer = typeof format === 'number' && format > FORMAT;
  findings.push(
    finding('chart-unreadable', undefined, `${MEMORY_FILE} ${isNewer ? 'is from a newer kubeferry' : 'is damaged'}`, {
      hint: isNewer
        ? 'Upgrade kubeferry.'
        : `Restore it from version control. If you remove ${MEMORY_FOLDER} instead, every value counts as edited.`,
    }),
  );
  return undefined;
}

export function memoryFile({ name, keys }: Memory): OutputFile {
  return { path: MEMORY_FILE, content: `${JSON.stringify({ format: FORMAT, name, keys }, null, 2)}\n`, merged: true };
}
