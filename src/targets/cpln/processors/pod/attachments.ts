import { posix } from 'node:path';
import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import type { Place } from '../../model.js';
import type { Disk } from '../storage/disks.js';
import type { ConfigFile, Files, MissingPart, PodVolumes } from './volumes.js';

/** Something that a container sees at a path, before the platform's rules for mounts are applied. */
export type Attachment = { readonly place: Place; readonly path: string } & (
  | { readonly kind: 'scratch'; readonly volume: string; readonly subPath: string }
  | { readonly kind: 'disk'; readonly disk: Disk; readonly subPath: string }
  /** `files` are by their absolute paths. A single file has `path` as its own. */
  | { readonly kind: 'files'; readonly files: ReadonlyMap<string, ConfigFile> }
  | { readonly kind: 'missing'; readonly part: MissingPart }
);

export function absolute(path: string): string {
  return /^(?:\/[\w-][\w.-]*)+$/.test(path) ? path : posix.resolve('/', path);
}

export function subPathOf({ subPath, subPathExpr }: k8s.VolumeMount): string {
  return absolute(subPath || subPathExpr || '/').slice(1);
}

/** The rest of `path` below `folder`: empty for the folder itself, and nothing for a path outside it. */
export function below(folder: string, path: string): string | undefined {
  if (folder === '' || path === folder) return path.slice(folder.length);
  const prefix = folder === '/' ? folder : `${folder}/`;
  return path.startsWith(prefix) ? path.slice(prefix.length) : undefined;
}

export function attachmentsOf(
  container: Field<k8s.Container>,
  volumes: PodVolumes,
  expandKnown: (text: string) => string,
): Attachment[] {
  return container
    .at('volumeMounts')
    .items()
    .flatMap((place): Attachment[] => {
      const name = place.at('name');
      const path = absolute(place.at('mountPath').take());
      const subPath = expandKnown(subPathOf(place.value));
      const content = volumes.open(name);
      for (const key of ['name', 'subPath', 'subPathExpr'] as const) place.at(key).take();
      switch (content.kind) {
        case 'nothing':
          place.take();
          return [];
        case 'scratch':
          if (subPath) place.at('subPath').report('adjusted', 'the sub-folder becomes a scratch volume of its own');
          return [{ place, path, kind: 'scratch', volume: name.value, subPath }];
        case 'disk':
          if (subPath)
            place.at('subPath').report('adjusted', 'the sub-folder becomes a volume set of its own, of the full size');
          return [{ place, path, kind: 'disk', disk: content.disk, subPath }];
        case 'files':
          if (place.value.readOnly) place.at('readOnly').take();
          return filesAt(place, path, subPath, content);
      }
    });
}

function filesAt(place: Field<k8s.VolumeMount>, path: string, subPath: string, content: Files): Attachment[] {
  const moved = (inVolume: string): string | undefined => {
    const rest = below(subPath, inVolume);
    return rest === undefined ? undefined : posix.join(path, rest);
  };
  const files = new Map<string, ConfigFile>();
  for (const [inVolume, file] of content.files) {
    const target = moved(inVolume);
    if (target !== undefined) files.set(target, file);
  }
  const attachments: Attachment[] = files.size > 0 ? [{ place, path, kind: 'files', files }] : [];
  for (const part of content.missing) {
    // Of an object that is not in the input, a subPath can only be a key.
    const isKey = part.key === undefined && subPath !== '';
    const target = isKey ? (files.size > 0 ? undefined : path) : moved(part.path);
    if (target !== undefined)
      attachments.push({ place, path: target, kind: 'missing', part: isKey ? { ...part, key: subPath } : part });
  }
  if (attachments.length === 0) place.report('no-effect', 'there is no file to mount here');
  return attachments;
}

/** The files that a container sees: an inner mount hides what an outer one has there. */
export function visibleFiles(attachments: readonly Attachment[]): Map<string, ConfigFile> {
  const visible = new Map<string, ConfigFile>();
  for (const outer of attachments) {
    if (outer.kind !== 'files') continue;
    const inner = attachments.filter(({ path }) => below(outer.path, path));
    for (const [path, file] of outer.files)
      if (!inner.some((each) => below(each.path, path) !== undefined)) visible.set(path, file);
  }
  return visible;
}
