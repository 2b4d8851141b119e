import { posix } from 'node:path';
import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { absolute, attachmentsOf, below, subPathOf, visibleFiles, type Attachment } from '../pod/attachments.js';
import type { Draft } from '../pod/draft.js';
import type { ConfigFile, PodVolumes } from '../pod/volumes.js';
import { effectiveCommandsOf, programOf } from './step-purpose.js';

type Scratch = Attachment & { kind: 'scratch' };

/** A path inside an emptyDir. */
interface Spot {
  readonly volume: string;
  readonly path: string;
}

/** What takes the place of a step that only copies: mounts that go, and files that are mounted ready-made. */
export interface Replacement {
  readonly needless: Set<Attachment>;
  readonly files: { draft: Draft; beside: Attachment; file: ConfigFile }[];
}

/**
 * Works out how a step of `cp` and `mkdir` can go. A copy of the image's folder into an emptyDir that is then mounted
 * over that same folder only makes it writable, which the platform's root is already. A copy of a mounted file can be
 * mounted in its place. It gives nothing when any part of the step does something else.
 */
export function replaceCopies(
  step: Field<k8s.Container>,
  drafts: readonly Draft[],
  volumes: PodVolumes,
): Replacement | undefined {
  const replacement: Replacement = { needless: new Set(), files: [] };
  const mounts = (step.value.volumeMounts ?? []).toSorted((a, b) => b.mountPath.length - a.mountPath.length);
  const mountAt = (path: string): k8s.VolumeMount | undefined =>
    mounts.find(({ mountPath }) => below(absolute(mountPath), path) !== undefined);
  const users = drafts.flatMap((draft) =>
    draft.attachments.filter((each) => each.kind === 'scratch').map((scratch) => ({ draft, scratch })),
  );
  let files: ReadonlyMap<string, ConfigFile> | undefined;

  function spotOf(path: string): Spot | undefined {
    const mount = mountAt(path);
    if (!mount || volumes.kindOf(mount.name) !== 'scratch') return undefined;
    return {
      volume: mount.name,
      path: [subPathOf(mount), below(absolute(mount.mountPath), path)].filter(Boolean).join('/'),
    };
  }

  const overlapping = (spot: Spot): { draft: Draft; scratch: Scratch }[] =>
    users.filter(
      ({ scratch }) =>
        scratch.volume === spot.volume &&
        (below(scratch.subPath, spot.path) ?? below(spot.path, scratch.subPath)) !== undefined,
    );

  /** Where the content of `from` lands. `cp` puts it one level deeper when the target is a folder already. */
  function landingOf(from: string, to: string): string {
    const target = absolute(to);
    const isFolder = /\/\.?$/.test(to) || mounts.some(({ mountPath }) => absolute(mountPath) === target);
    return isFolder && !/\/[*.]$/.test(from) ? posix.join(target, posix.basename(from)) : target;
  }

  function replaceCopy(from: string, to: string): boolean {
    const origin = absolute(from.replace(/\/\*$/, ''));
    const spot = spotOf(landingOf(from, to));
    if (!spot || /[$*?[]/.test(origin + to) || !from.startsWith('/')) return false;
    const readsMounts = mountAt(origin) ?? mounts.some(({ mountPath }) => below(origin, absolute(mountPath)));
    return readsMounts ? mountReadyMade(origin, spot) : dropSeed(origin, spot);
  }

  function dropSeed(origin: string, spot: Spot): boolean {
    const affected = overlapping(spot);
    const isSeed = ({ draft, scratch }: (typeof users)[number]): boolean =>
      draft.source.value.image === step.value.image &&
      scratch.path === posix.join(origin, below(spot.path, scratch.subPath) ?? '..', '.');
    if (new Set(affected.map(({ draft }) => draft)).size !== 1 || !affected.every(isSeed)) return false;
    for (const { scratch } of affected) replacement.needless.add(scratch);
    return true;
  }

  function mountReadyMade(origin: string, spot: Spot): boolean {
    files ??= visibleFiles(attachmentsOf(step, volumes, String));
    const copied = [...files].filter(([path]) => below(origin, path) !== undefined);
    for (const [path, file] of copied) {
      const landed = { ...spot, path: [spot.path, below(origin, path)].filter(Boolean).join('/') };
      for (const { draft, scratch } of overlapping(landed)) {
        // A whole folder is copied so that it can be written to.
        if (scratch.subPath !== landed.path) return false;
        replacement.files.push({ draft, beside: scratch, file });
        replacement.needless.add(scratch);
      }
    }
    return copied.length > 0;
  }

  /** The platform makes each sub-folder that is mounted. */
  function isMounted(folder: string): boolean {
    const spot = spotOf(absolute(folder));
    return (
      spot !== undefined &&
      overlapping(spot).every(
        ({ scratch }) => below(spot.path, scratch.subPath) !== undefined || replacement.needless.has(scratch),
      )
    );
  }

  const commands = effectiveCommandsOf(step.value).map((each) => ({
    program: programOf(each),
    paths: each.words.slice(1).filter((word) => !word.startsWith('-')),
  }));
  const copies = commands.filter(({ program }) => program === 'cp');
  const isReplaced =
    copies.every(
      ({ paths }) => paths.length > 1 && paths.slice(0, -1).every((from) => replaceCopy(from, paths.at(-1) ?? '')),
    ) && commands.every(({ program, paths }) => program === 'cp' || paths.every(isMounted));
  return isReplaced ? replacement : undefined;
}

export function applyReplacement({ needless, files }: Replacement, drafts: readonly Draft[]): void {
  for (const draft of drafts) draft.attachments = draft.attachments.filter((each) => !needless.has(each));
  for (const { place } of needless)
    place.report('adjusted', 'this emptyDir goes with the init container that filled it');
  for (const {
    draft,
    beside: { place, path },
    file,
  } of files)
    draft.attachments.push({ kind: 'files', place, path, files: new Map([[path, file]]) });
}
