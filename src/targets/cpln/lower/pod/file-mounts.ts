import { posix } from 'node:path';
import { visibleFiles } from '../../../../application/pod/attachments.js';
import { below } from '../../../../application/pod/paths.js';
import type { MountedFile } from '../../../../application/pod/volumes.js';
import { gather, groupBy } from '../../../../support/collections.js';
import { isReservedPath } from '../../platform.js';
import type { Mount } from '../../resources.js';
import { isDictionaryKey } from '../storage/needed-secret.js';
import { withPayloadKey, WorkloadSecrets } from '../storage/workload-secrets.js';
import type { Draft } from './draft.js';
import { EXTRA_FILE, isReadWhole } from './extra-file.js';

type PlacedFile = readonly [path: string, file: MountedFile];

/**
 * Mounts a container's files with as few secrets as possible. A folder that the source mounts stays one mount, which
 * hides what the image has there. If it holds another mount, a sub-folder or binary data, or if all of it is read, each of
 * its files is a mount. `room` is how many mounts the container has left.
 */
export function mountFiles(draft: Draft, room: number, secrets: WorkloadSecrets): Mount[] {
  const { attachments } = draft;
  const container = draft.source.value.name;
  const files = visibleFiles(attachments);
  const byFolder = groupBy(files, ([path]) => posix.dirname(path));
  const folders = attachments.filter((each) => each.kind === 'files' && !each.files.has(each.path));
  const volumes = attachments.filter(({ kind }) => kind !== 'files').map(({ path }) => path);
  const occupied = [...byFolder.keys(), ...volumes];
  return gather([...byFolder], ([folder, inside]) => {
    const outer = folders.find(({ path }) => below(path, folder) !== undefined);
    const canStayWhole =
      !isReservedPath(folder) &&
      !occupied.some((path) => below(folder, path)) &&
      inside.every(([path, { content }]) => typeof content === 'string' && isDictionaryKey(posix.basename(path)));
    const isListed = outer !== undefined && canStayWhole && isReadWhole(folder, draft, files);
    if (isListed && files.size > room)
      outer.place.report(
        'storage-differs',
        `every file of this folder seems to be read, and the platform adds ${EXTRA_FILE}`,
        {
          hint: 'Have the program read only the files that it expects, as with *.conf in place of *.',
        },
      );
    if (outer && canStayWhole && (!isListed || files.size > room))
      return [mountFolder(folder, inside, container, secrets)];
    outer?.place.report('adjusted', "these files are mounted one by one, so the image's own in this folder still show");
    return inside.map((each) => mountFile(each, container, secrets));
  });
}

function mountFolder(
  folder: string,
  inside: readonly PlacedFile[],
  container: string,
  secrets: WorkloadSecrets,
): Mount {
  const files = inside.map(([path, file]) => [posix.basename(path), file] as const);
  const [, first] = inside[0] as PlacedFile;
  const owner = first.entry?.owner;
  const isWholeObject =
    owner?.entries.size === files.length &&
    files.every(([name, { entry }]) => entry?.owner === owner && entry.key === name);
  const uri = isWholeObject
    ? secrets.revealFolder(owner)
    : secrets.revealMixedFolder([container, folder], files, first.place);
  return { uri, path: folder };
}

function mountFile([path, { entry, content, place }]: PlacedFile, container: string, secrets: WorkloadSecrets): Mount {
  const uri = entry ? secrets.revealFile(entry) : secrets.revealValue([container, path], content, place);
  // At a path of one segment, such as /config.yaml, a whole opaque secret would come out as a folder.
  return { uri: posix.dirname(path) === '/' ? withPayloadKey(uri) : uri, path };
}
