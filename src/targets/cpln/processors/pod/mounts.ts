import { compareText } from '../../../../support/collections.js';
import { hold } from '../../annotations.js';
import type { Application, Workload } from '../../model.js';
import { hashedName } from '../../names.js';
import { isReservedPath, MAX_MOUNTS } from '../../platform.js';
import type { Mount } from '../../resources.js';
import { below, visibleFiles, type Attachment } from './attachments.js';
import { OWN_FOLDER, type Draft } from './draft.js';
import { mountFile, mountFiles } from './file-mounts.js';

type Scratch = Attachment & { kind: 'scratch' };

/** Fits what a container sees to the platform's rules: mounts cannot nest, and some paths cannot be mounted. */
export function convertMounts(
  draft: Draft,
  siblings: readonly Draft[],
  workload: Workload,
  app: Application,
): Mount[] | undefined {
  if (draft.attachments.length === 0) return undefined;
  const scope = {
    workload,
    writer: app.config.writer,
    nameParts: [app.settings.prefixOf(workload.manifest.namespace) + workload.name, draft.source.value.name],
  };
  const sharers = (scratch: Scratch): Draft[] =>
    siblings.filter((other) => other !== draft && other.attachments.some((each) => isSameScratch(each, scratch)));
  const lose = ({ place }: Attachment, why: string, remedy: string): false => {
    hold(workload, place, 'mount-dropped', `this is not mounted: ${why}`, remedy);
    return false;
  };
  const giveWay = (scratch: Scratch, why: string): false => {
    const others = sharers(scratch);
    if (others.some(({ isStep }) => isStep !== draft.isStep) && scratch.path !== '/tmp')
      return lose(scratch, why, 'Mount it at another path.');
    if (others.length > 0)
      scratch.place.report('sharing-lost', `this is no longer shared with the other containers: ${why}`);
    else scratch.place.report('adjusted', `the container's own writable root takes the place of this emptyDir: ${why}`);
    return false;
  };

  const allowed = draft.attachments.filter((each) => {
    if (each.kind === 'files' || !isReservedPath(each.path)) return true;
    const why = `nothing can be mounted at ${each.path}`;
    return each.kind === 'scratch' ? giveWay(each, why) : lose(each, why, 'Mount it at a path below that one.');
  });
  const within = (outer: Attachment): Attachment[] =>
    allowed.filter((each) => each !== outer && below(outer.path, each.path) !== undefined);
  // What holds data, or what is shared, stays. Files inside it are linked there by a shell.
  const isFirm = (each: Attachment): boolean =>
    each.kind === 'disk' ||
    (each.kind === 'scratch' &&
      draft.canWrap &&
      sharers(each).length > 0 &&
      within(each).every(({ kind }) => kind === 'files'));
  const firm = allowed.filter(isFirm);
  const linked: Attachment[] = [];
  const kept = allowed.filter((each) => {
    if (firm.some(({ path }) => below(path, each.path))) {
      if (each.kind === 'scratch') return giveWay(each, 'it lies inside a disk');
      if (each.kind !== 'files' || !draft.canWrap)
        return lose(
          each,
          'it lies inside a disk, and mounts cannot nest',
          each.kind === 'files' ? draft.wrapRemedy : 'Mount it at another path.',
        );
      linked.push(each);
      return false;
    }
    if (each.kind === 'files' || firm.includes(each)) return true;
    const inner = within(each).filter(
      ({ kind, path }) =>
        kind === 'files' ||
        path !== each.path ||
        allowed.indexOf(each) < allowed.findLastIndex((other) => other.path === path),
    );
    if (inner.length === 0) return true;
    return each.kind === 'scratch'
      ? giveWay(each, 'mounts cannot nest')
      : lose(
          each,
          'its files are unknown, and share their folder with another mount',
          'Add the object to the input, or list its keys under items.',
        );
  });

  const mounts = kept.flatMap((each) => (each.kind === 'files' ? [] : [mountVolume(each, workload, app)]));
  const files = visibleFiles(kept);
  const folders = kept.filter((each) => each.kind === 'files' && !each.files.has(each.path)).map(({ path }) => path);
  mounts.push(
    ...mountFiles(
      files,
      folders,
      mounts.map(({ path }) => path),
      scope,
    ),
  );
  for (const [path, file] of visibleFiles(linked)) {
    mounts.push(mountFile([`${OWN_FOLDER}/files${path}`, file], scope));
    draft.launcher.link(`${OWN_FOLDER}/files${path}`, path);
  }
  for (const { place } of linked)
    place.report('adjusted', 'mounts cannot nest, so these files are mounted elsewhere and linked here at the start');

  if (mounts.length > MAX_MOUNTS) {
    const message = `this container needs ${mounts.length} mounts, and those past ${MAX_MOUNTS} are left out`;
    hold(
      workload,
      draft.source.at('volumeMounts'),
      'mount-dropped',
      message,
      'Put files that belong together in one folder with no sub-folders.',
    );
  }
  return mounts.length > 0 ? mounts.slice(0, MAX_MOUNTS).sort((a, b) => compareText(a.path, b.path)) : undefined;
}

function isSameScratch(attachment: Attachment, { volume, subPath }: Scratch): boolean {
  return attachment.kind === 'scratch' && attachment.volume === volume && attachment.subPath === subPath;
}

function mountVolume(
  attachment: Exclude<Attachment, { kind: 'files' }>,
  workload: Workload,
  { disks, config }: Application,
): Mount {
  const { path } = attachment;
  if (attachment.kind === 'disk')
    return { uri: disks.uriOf(attachment.disk, attachment.subPath, workload), path, recoveryPolicy: 'retain' };
  if (attachment.kind === 'missing')
    return {
      uri: config.uriOfMissing(attachment.part.object, attachment.part.key, attachment.part.place, workload),
      path,
    };
  const { volume, subPath } = attachment;
  return { uri: `scratch://${subPath === '' ? volume : hashedName([volume, subPath])}`, path };
}

/** Warns where one container mounts a folder and another a part of it, since they become separate volumes. */
export function reportSplitVolumes(drafts: readonly Draft[]): void {
  const parts = drafts
    .filter(({ isStep }) => !isStep)
    .flatMap(({ attachments }) => attachments.filter((each) => 'subPath' in each));
  const volumeOf = (part: (typeof parts)[number]): unknown => (part.kind === 'disk' ? part.disk : part.volume);
  for (const part of parts.filter(({ subPath }) => subPath !== ''))
    if (parts.some((outer) => volumeOf(outer) === volumeOf(part) && below(outer.subPath, part.subPath)))
      part.place.report(
        'sharing-lost',
        'this sub-folder becomes a volume of its own, so it no longer shows where the whole volume is mounted',
      );
}
