import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { applications, toYamlStream } from '../bench/estate.js';
import { PROJECT_ROOT } from '../support/project-root.js';

/** Runs each command once on a typical input, so that the bin leaves a code cache of what such a run needs. */
export function warmUp(): void {
  // The line that is repeated gives a warning, which brings in the code that shows one.
  const input = `${toYamlStream(applications(4))}---\napiVersion: v1\nkind: ConfigMap\nkind: ConfigMap\nmetadata: {name: a}\n`;
  for (const command of ['validate', 'convert']) {
    const { status, stderr } = spawnSync(process.execPath, [join(PROJECT_ROOT, 'bin/kubeferry.js'), command], {
      input,
      encoding: 'utf8',
      env: { ...process.env, NODE_OPTIONS: '', CPLN_GVC: '', CPLN_ORG: '' },
    });
    if (status !== 0)
      console.error(`"kubeferry ${command}" failed on the warm-up input, so it starts slower:\n${stderr}`);
  }
}
