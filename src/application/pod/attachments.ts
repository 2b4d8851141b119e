import type { Field } from '../../kubernetes/field.js';
import type * as k8s from '../../kubernetes/types.generated.js';
import { gather } from '../../support/collections.js';
import type { Disk } from '../disks.js';
import type { MissingValue } from './missing-config.js';
import { absolute, below, mountPointOf, type MountPoint } from './paths.js';
import type { Files, MountedFile, PodVolumes } from './volumes.js';

interface Attached<Kind extends string, Source = unknown> extends MountPoint {
  readonly kind: Kind;
  readonly place: Field<Source>;
}

/** An emptyDir. */
export type Scratch = Attached<'scratch'>;

export interface DiskAttachment extends Attached<'disk', k8s.VolumeMount> {
  readonly disk: Disk;
}

export interface FilesAttachment extends Attached<'files'> {
  /** By their absolute paths. A file that is mounted by itself has the attachment's own path. */
  readonly files: ReadonlyMap<string, MountedFile>;
}

export interface MissingAttachment extends Attached<'missing'> {
  readonly missing: MissingValue;
}

/** Something that a container sees at a path, as Kubernetes mounts it. */
export type Attachment = Scratch | DiskAttachment | FilesAttachment | MissingAttachment;

/** `expandKnown` fills the known variables into a `subPathExpr`. */
export function readAttachments(
  container: Field<k8s.Container>,
  volumes: PodVolumes,
  expandKnown: (text: string) => string,
): Attachment[] {
  const mounts = container.at('volumeMounts').items();
  return gather(mounts, (place): Attachment[] => {
    const { subPathExpr } = place.value;
    const point = mountPointOf(subPathExpr ? { ...place.value, subPathExpr: expandKnown(subPathExpr) } : place.value);
    const content = volumes.mount(place.at('name'));
    for (const key of ['name', 'mountPath', 'subPath', 'subPathExpr'] as const) place.at(key).take();
    switch (content.kind) {
      case 'nothing':
        place.take();
        return [];
      case 'scratch':
        return [{ kind: 'scratch', place, ...point }];
      case 'disk':
        return [{ kind: 'disk', disk: content.disk, place, ...point }];
      case 'files':
        if (place.value.readOnly) place.at('readOnly').take();
        return filesAt(place, point, content);
    }
  });
}

/** The files that a container mounts. It does not mark their volumes as used, since the container may still be left out. */
export function filesSeenBy(container: Field<k8s.Container>, volumes: PodVolumes): Map<string, MountedFile> {
  const mounts = container.at('volumeMounts').items();
  return visibleFiles(
    mounts.flatMap((place) => {
      const content = volumes.readFiles(place.value.name);
      return content ? filesAt(place, mountPointOf(place.value), content) : [];
    }),
  );
}

function filesAt(place: Field<k8s.VolumeMount>, point: MountPoint, content: Files): Attachment[] {
  const { path, subPath } = point;
  const inContainer = (inVolume: string): string | undefined => {
    const rest = below(subPath, inVolume);
    return rest === undefined ? undefined : absolute(`${path}/${rest}`);
  };
  const files = new Map<string, MountedFile>();
  content.files.forEach((file, inVolume) => {
    const target = inContainer(inVolume);
    if (target !== undefined) files.set(target, file);
  });
  const attachments: Attachment[] = files.size > 0 ? [{ kind: 'files', files, place, ...point }] : [];
  for (const file of content.missing) {
    // When an object is not in the input, a subPath of it can only be one of its keys.
    const isKey = file.key === undefined && subPath !== '';
    const target = isKey ? (files.size > 0 ? undefined : path) : inContainer(file.path);
    const missing = isKey ? { ...file, key: subPath } : file;
    if (target !== undefined) attachments.push({ ...point, place, path: target, kind: 'missing', missing });
  }
  if (attachments.length === 0) place.report('no-effect', 'there is no file to mount here');
  return attachments;
}

/** The files that a container sees, by their paths. An inner mount hides what an outer one has there. */
export function visibleFiles(attachments: readonly Attachment[]): Map<string, MountedFile> {
  const visible = new Map<string, MountedFile>();
  for (const outer of attachments) {
    if (outer.kind !== 'files') continue;
    const inner = attachments.filter(({ path }) => below(outer.path, path));
    outer.files.forEach((file, path) => {
      if (!inner.some((each) => below(each.path, path) !== undefined)) visible.set(path, file);
    });
  }
  return visible;
}
