import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { tryParseYaml } from '../../../../input/yaml.js';
import { workloadAnnotation } from '../../annotations.js';
import type { Application, Workload } from '../../model.js';
import { Launcher } from '../start/launcher.js';
import { Scripts } from '../start/scripts.js';
import { shellOf } from '../start/shells.js';
import { attachmentsOf, visibleFiles, type Attachment } from './attachments.js';
import { convertEnvironment, type Environment } from './environment.js';
import type { PodVolumes } from './volumes.js';
import { convertWords } from './words.js';

/** Where kubeferry mounts what its own shell lines need. */
export const OWN_FOLDER = '/kubeferry';

/** A container on its way: set-up steps may still change its mounts and put a shell before its command. */
export interface Draft {
  readonly source: Field<k8s.Container>;
  /** It comes from an init container that runs to an end. */
  readonly isStep: boolean;
  readonly environment: Environment;
  readonly scripts: Scripts;
  /** The command, then the arguments. */
  readonly words: readonly string[];
  /** Without it, `words` are only arguments for whatever the image runs. */
  readonly hasCommand: boolean;
  readonly shell: string | undefined;
  /** A shell can be put before its command. */
  readonly canWrap: boolean;
  /** What the user can do when none can. */
  readonly wrapRemedy: string;
  readonly launcher: Launcher;
  attachments: Attachment[];
}

export function draftContainer(
  source: Field<k8s.Container>,
  isStep: boolean,
  volumes: PodVolumes,
  workload: Workload,
  app: Application,
): Draft {
  const environment = convertEnvironment(source, workload, app);
  const attachments = attachmentsOf(source, volumes, environment.expandKnown);
  const scripts = new Scripts(visibleFiles(attachments), source.value.workingDir);
  const command = source.at('command').items();
  const annotated = command.length > 0 ? [] : annotatedCommand(source, workload);
  const written = [
    ...annotated,
    ...convertWords([...command, ...source.at('args').items()], environment.expandKnown, workload, app),
  ];
  const words = scripts.runnable(written);
  const hasCommand = command.length + annotated.length > 0;
  const shell = shellOf(source.value.image, workload, words[0]);
  return {
    source,
    isStep,
    environment,
    scripts,
    words,
    hasCommand,
    shell,
    canWrap: hasCommand && shell !== undefined,
    wrapRemedy: wrapRemedyOf(source.value, hasCommand, shell),
    launcher: new Launcher(),
    attachments,
  };
}

export function wrapRemedyOf({ name }: k8s.Container, hasCommand: boolean, shell: string | undefined): string {
  const needs = [
    ...(hasCommand ? [] : [`kubeferry/command.${name}: '["PROGRAM", ...]' (what its image runs)`]),
    ...(shell ? [] : ['kubeferry/shell: /bin/sh (if the images have one)']),
  ];
  return `To have it carried over, annotate the workload with ${needs.join(' and ')}.`;
}

/** What the user says that an image runs. */
export function annotatedCommand(container: Field<k8s.Container>, workload: Workload): string[] {
  const named = workloadAnnotation(workload, `kubeferry/command.${container.value.name}`);
  const annotation =
    named.isSet() || container.value !== workload.containers[0]?.value
      ? named
      : workloadAnnotation(workload, 'kubeferry/command');
  if (!annotation.isSet()) return [];
  const words = tryParseYaml(annotation.take());
  if (Array.isArray(words) && words.length > 0 && words.every((word) => typeof word === 'string')) return words;
  annotation.report('bad-annotation', 'must be a JSON list of words, such as ["docker-entrypoint.sh", "postgres"]');
  return [];
}
