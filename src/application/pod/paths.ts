import { posix } from 'node:path';
import type * as k8s from '../../kubernetes/types.generated.js';

/** A path from the root, without `.`, `..` or a final slash. */
export function absolute(path: string): string {
  // Most paths are in that form already, and resolving one is slow.
  return /^(?:\/[\w-][\w.-]*)+$/.test(path) ? path : posix.resolve('/', path);
}

/** The rest of `path` below `folder`: empty for the folder itself, and nothing for a path outside it. */
export function below(folder: string, path: string): string | undefined {
  if (folder === '' || path === folder) return path.slice(folder.length);
  const slash = folder === '/' ? 0 : folder.length;
  return path[slash] === '/' && path.startsWith(folder) ? path.slice(slash + 1) : undefined;
}

/** Whether two paths are the same, or one is inside the other. */
export function overlaps(one: string, other: string): boolean {
  return (below(one, other) ?? below(other, one)) !== undefined;
}

/** Whether a path looks like that of a file. `app.ini` does, while `conf.d`, `.cache` and `v1.2` do not. */
export function hasExtension(path: string): boolean {
  return /[^/]\.(?!d$)[a-z]\w*$/i.test(path);
}

/** A volume of the pod, or a sub-folder of one, at a path in a container. */
export interface MountPoint {
  readonly volume: string;
  /** Empty for the whole volume. */
  readonly subPath: string;
  readonly path: string;
}

export function mountPointOf({ name, mountPath, subPath, subPathExpr }: k8s.VolumeMount): MountPoint {
  const inner = subPath || subPathExpr;
  return { volume: name, subPath: inner ? absolute(inner).slice(1) : '', path: absolute(mountPath) };
}
