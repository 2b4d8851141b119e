// The texts that a container gets to read. This only looks: lowering the container takes the fields and reports on them.
import type * as k8s from '../../kubernetes/types.generated.js';
import { keysWithoutValues, type ConfigEntry, type ConfigKind, type ConfigObject } from '../config.js';
import type { Application } from '../index.js';
import type { Workload } from '../model.js';
import type { Setting } from './excerpt.js';

export interface VariableText extends Setting {
  readonly key: string;
  /** The entry of a ConfigMap or Secret that it is read from. */
  readonly entry?: ConfigEntry;
}

export interface ContainerTexts {
  /** In the order of their definition. */
  readonly variables: VariableText[];
  /** The names of the variables whose values are not in the input. */
  readonly unknownVariables: ReadonlySet<string>;
  /** The words of its own command and of each probe and hook, by the container or the action that has them. */
  readonly commands: ReadonlyMap<k8s.Container | k8s.ExecAction, readonly Setting[]>;
  readonly files: readonly ConfigEntry[];
}

export function textsOf(container: k8s.Container, workload: Workload, { config }: Application): ContainerTexts {
  const objectOf = (kind: ConfigKind, name?: string): ConfigObject =>
    config.get(kind, workload.manifest.namespace, name);
  const variables: VariableText[] = [];
  const unknownVariables = new Set<string>();
  function addEntry(key: string, entry: ConfigEntry | undefined): void {
    if (typeof entry?.content === 'string') variables.push({ key, text: entry.content, entry });
    else unknownVariables.add(key);
  }

  const unset = workload.unsetVariables?.get(container.name);
  for (const { configMapRef, secretRef, prefix = '' } of container.envFrom ?? []) {
    const object = secretRef ? objectOf('Secret', secretRef.name) : objectOf('ConfigMap', configMapRef?.name);
    for (const key of [...object.entries.keys(), ...keysWithoutValues(object)])
      if (!unset?.includes(prefix + key)) addEntry(prefix + key, object.entries.get(key));
  }
  for (const { name: key, value = '', valueFrom } of container.env ?? []) {
    const { configMapKeyRef, secretKeyRef, fieldRef } = valueFrom ?? {};
    const reference = secretKeyRef ?? configMapKeyRef;
    if (!valueFrom) variables.push({ key, text: value });
    else if (fieldRef?.fieldPath === 'metadata.namespace') variables.push({ key, text: workload.manifest.namespace });
    else if (!reference) unknownVariables.add(key);
    else {
      const entry = objectOf(secretKeyRef ? 'Secret' : 'ConfigMap', reference.name).entries.get(reference.key);
      if (entry || !reference.optional) addEntry(key, entry);
    }
  }
  return {
    variables,
    unknownVariables,
    commands: commandsOf(container),
    files: filesOf(container, workload, objectOf),
  };
}

function commandsOf(container: k8s.Container): ContainerTexts['commands'] {
  const { command = [], args = [], readinessProbe, livenessProbe, startupProbe, lifecycle } = container;
  const settingsOf = (words: readonly string[] = []): Setting[] => words.map((text) => ({ text }));
  const commands = new Map<k8s.Container | k8s.ExecAction, Setting[]>().set(
    container,
    settingsOf(command.concat(args)),
  );
  for (const handler of [readinessProbe, livenessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop])
    if (handler?.exec) commands.set(handler.exec, settingsOf(handler.exec.command));
  return commands;
}

function filesOf(
  { volumeMounts = [] }: k8s.Container,
  { pod }: Workload,
  objectOf: (kind: ConfigKind, name?: string) => ConfigObject,
): ConfigEntry[] {
  const files = new Set<ConfigEntry>();
  function add(entry: ConfigEntry | undefined, path: string, subPath: string | undefined): void {
    if (entry && (!subPath || `${path}/`.startsWith(`${subPath.replace(/^\.\/|\/$/g, '')}/`))) files.add(entry);
  }
  for (const { name, subPath } of volumeMounts) {
    const volume = pod.value?.volumes?.find((each) => each.name === name);
    const secret = volume?.secret && { name: volume.secret.secretName, items: volume.secret.items };
    for (const source of volume?.projected?.sources ?? [{ configMap: volume?.configMap, secret }]) {
      const projection = source.configMap ?? source.secret;
      if (!projection) continue;
      const { entries } = objectOf(source.configMap ? 'ConfigMap' : 'Secret', projection.name);
      if (projection.items?.length) for (const { key, path } of projection.items) add(entries.get(key), path, subPath);
      else for (const entry of entries.values()) add(entry, entry.key, subPath);
    }
  }
  return [...files];
}
