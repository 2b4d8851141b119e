import type { Field } from './field.js';
import type { Manifest } from './manifest.js';
import type { CronJob, Deployment, PodTemplateSpec } from './types.generated.js';

/** The kinds that run pods, with their API groups. */
export const WORKLOAD_GROUPS: ReadonlyMap<string, string> = new Map([
  ['Deployment', 'apps'],
  ['StatefulSet', 'apps'],
  ['DaemonSet', 'apps'],
  ['ReplicaSet', 'apps'],
  ['ReplicationController', ''],
  ['Pod', ''],
  ['Job', 'batch'],
  ['CronJob', 'batch'],
]);

/** The pod's `metadata` and `spec` inside a workload of any kind; nothing for other objects. */
export function podTemplateOf(manifest: Manifest): Field<PodTemplateSpec | undefined> | undefined {
  if (WORKLOAD_GROUPS.get(manifest.kind) !== manifest.group) return undefined;
  if (manifest.kind === 'Pod') return manifest.root<PodTemplateSpec>();
  if (manifest.kind !== 'CronJob') return manifest.root<Deployment>().at('spec').at('template');
  return manifest.root<CronJob>().at('spec').at('jobTemplate').at('spec').at('template');
}
