import type * as k8s from '../../../../kubernetes/types.generated.js';
import { workloadAnnotation } from '../../annotations.js';
import type { Workload } from '../../model.js';

const SHELL = /^(?:(?:\/usr)?(?:\/local)?\/bin\/)?(?:ba|a|da)?sh$/;
/** Images that are a shell and little else, or that say what they are built on. */
const IMAGE_WITH_SHELL =
  /(?:^|\/)(?:busybox|alpine|bash|debian|ubuntu)(?:[:@]|$)|:[^/]*\b(?:alpine|debian-\d+|bookworm|bullseye|trixie)/;

export function isShell(word: string | undefined): word is string {
  return word !== undefined && SHELL.test(word);
}

/** The script of `sh -c SCRIPT`, by its index among the words; -1 for any other command. */
export function scriptIndexOf(words: readonly string[]): number {
  const flag = isShell(words[0]) ? words.findIndex((word) => /^-[a-z]*c[a-z]*$/.test(word)) : -1;
  return flag === -1 ? -1 : words.findIndex((word, index) => index > flag && !/^-[a-z-]*$/.test(word));
}

/** A shell that an image is seen to have. `program` is what the container in question runs. */
export function shellOf(
  image: string | undefined,
  workload: Workload,
  program: string | undefined,
): string | undefined {
  const annotated = workloadAnnotation(workload, 'kubeferry/shell').take();
  if (annotated) return annotated;
  if (isShell(program)) return program;
  const { containers = [], initContainers = [] } = workload.pod.value ?? {};
  const seen = [...containers, ...initContainers]
    .filter((each) => each.image === image)
    .flatMap(programsOf)
    .find(isShell);
  return seen ?? (IMAGE_WITH_SHELL.test(image ?? '') ? '/bin/sh' : undefined);
}

function programsOf({
  command,
  args,
  readinessProbe,
  livenessProbe,
  startupProbe,
  lifecycle,
}: k8s.Container): (string | undefined)[] {
  const handlers = [readinessProbe, livenessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop];
  return [(command ?? args)?.[0], ...handlers.map((handler) => handler?.exec?.command?.[0])];
}
