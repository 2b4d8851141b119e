import { shellWord } from '../../support/shell.js';
import type { Chore } from './model.js';

/** The shell line that does a chore. `keys` are those of a secret to create. */
export function commandFor({ kind, gvc, name, key }: Chore, keys: readonly string[] = [key ?? 'KEY']): string {
  // `cpln gvc update` can set only a few fields.
  const patch = (spec: object): string => `echo '${JSON.stringify({ spec })}' | cpln gvc patch ${gvc} --file -`;
  switch (kind) {
    case 'create-secret':
      return `cpln secret create-dictionary --name ${name} ${keys.map((each) => `--entry ${shellWord(`${each}=VALUE`)}`).join(' ')}`;
    case 'create-pull-secret':
      return `cpln secret create-docker --name ${name} --file config.json`;
    case 'pull-secret':
      return `cpln gvc update ${gvc} --set spec.pullSecretLinks+=${name}`;
    case 'keda':
      return patch({ keda: { enabled: true } });
    case 'dedicated-balancer':
      return patch({ loadBalancer: { dedicated: true } });
    case 'start-job':
      return `cpln workload cron start ${name} --gvc ${gvc}`;
  }
}
