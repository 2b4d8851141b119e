import { posix } from 'node:path';
import type { Workload } from '../../model.js';
import { isReservedPath } from '../../platform.js';
import { below, type Attachment } from '../pod/attachments.js';
import { OWN_FOLDER, type Draft } from '../pod/draft.js';

const SIGNALS = `${OWN_FOLDER}/steps`;
const LOOKS_LIKE_FILE = /[^/]\.(?!d$)\w+$/;

/** Makes each step a container of its own that signals through a scratch volume, and has the next in line wait. */
export function chainSteps(steps: readonly Draft[], mains: readonly Draft[], { isJob }: Workload): void {
  steps.forEach((step, index) => {
    const later = [...steps.slice(index + 1), ...mains];
    const copies = [...step.attachments].flatMap((attachment) => handOver(step, attachment, later));
    step.launcher.asStep(SIGNALS, index + 1, copies, isJob);
    if (index > 0) step.launcher.waitFor(SIGNALS, index);
  });
  for (const main of mains) main.launcher.waitFor(SIGNALS, steps.length);
  for (const { attachments, source } of [...steps, ...mains])
    attachments.push({ kind: 'scratch', place: source, path: SIGNALS, volume: 'kubeferry-steps', subPath: '' });
}

/**
 * A sub-folder is a volume of its own, so what a step leaves in one must be brought there. It is copied afterwards:
 * mounting it in the step would make `cp -r` land one level deeper. It gives the copies to make.
 */
function handOver(step: Draft, outer: Attachment, later: readonly Draft[]): [from: string, to: string][] {
  const copies = new Map<string, string>();
  for (const user of later) {
    for (const inner of [...user.attachments]) {
      const rest = 'subPath' in outer && 'subPath' in inner ? below(outer.subPath, inner.subPath) : undefined;
      if (rest === undefined || isReservedPath(inner.path) || inner.path.startsWith(OWN_FOLDER)) continue;
      const path = posix.join(outer.path, rest);

      if (outer.kind === 'disk' && inner.kind === 'disk' && outer.disk === inner.disk && rest !== '') {
        step.attachments = [
          ...step.attachments.filter((each) => each !== outer && each.path !== path),
          { ...inner, path },
        ];
      } else if (outer.kind === 'scratch' && inner.kind === 'scratch' && outer.volume === inner.volume) {
        if (LOOKS_LIKE_FILE.test(rest)) linkFile(user, inner, outer, rest);
        else if ((rest !== '' || isReservedPath(outer.path)) && !copies.has(path)) {
          const target = `${OWN_FOLDER}/out/${step.attachments.length}`;
          copies.set(path, target);
          step.attachments.push({ ...inner, path: target });
        }
      }
    }
  }
  return [...copies];
}

/** One file of a scratch volume cannot be mounted, so the whole is, and the file is linked into place. */
function linkFile(user: Draft, file: Attachment, whole: Attachment & { kind: 'scratch' }, rest: string): void {
  const folder = `${OWN_FOLDER}/volumes/${whole.volume}`;
  user.attachments = [
    ...user.attachments.filter((each) => each !== file && each.path !== folder),
    { ...whole, place: file.place, path: folder },
  ];
  user.launcher.link(`${folder}/${rest}`, file.path);
}
