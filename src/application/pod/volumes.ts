import type { Field } from '../../kubernetes/field.js';
import type * as k8s from '../../kubernetes/types.generated.js';
import { getOrAdd, keyBy } from '../../support/collections.js';
import { hasValues, type ConfigEntry, type ConfigKind, type Content } from '../config.js';
import type { Disk } from '../disks.js';
import { providedFilesOf, type ProvidedFiles } from '../kinds/secrets/secret-provider-class.js';
import { downwardValueOf } from './downward.js';
import { dropOptional, lacksKey, reportMissingKey, type MissingValue } from './missing-config.js';
import { absolute } from './paths.js';
import { useConfig, type PodScope } from './scope.js';

/** A file of a ConfigMap, a Secret or the downward API. */
export interface MountedFile {
  readonly content: Content;
  /** Absent for a file of the downward API. */
  readonly entry?: ConfigEntry;
  readonly place: Field;
  /** The `mode` or `defaultMode` that makes it executable. */
  readonly executableBy?: Field;
  /** The `mode` or `defaultMode` that keeps other users from reading it. */
  readonly privateBy?: Field<number | undefined>;
}

/** A file or folder whose content is not in the input. */
export interface MissingFile extends MissingValue {
  /** In the volume. */
  readonly path: string;
}

export interface Files {
  readonly kind: 'files';
  /** By their path in the volume. */
  readonly files: Map<string, MountedFile>;
  readonly missing: MissingFile[];
}

/** `scratch` is an emptyDir, and `nothing` a volume that cannot be carried over. */
type VolumeContent =
  Files | { readonly kind: 'scratch' } | { readonly kind: 'disk'; readonly disk: Disk } | { readonly kind: 'nothing' };

/** Paths of the node that an image has a copy of, such as `/etc/localtime`. */
const DISPENSABLE_HOST_PATH =
  /^\/(?:etc\/(?:localtime|timezone|ssl|pki|machine-id)|usr\/share\/(?:zoneinfo|ca-certificates)|tmp|dev\/shm)(?:\/|$)/;

type Projection = Field<{ items?: k8s.KeyToPath[]; optional?: boolean }>;
type Mode = Field<number | undefined>;

/** The volumes of one pod. Each is read when it is first needed, so that an unused one causes no warning. */
export class PodVolumes {
  private readonly volumes: ReadonlyMap<string, Field<k8s.Volume>>;
  private readonly mounted = new Map<string, VolumeContent>();
  private readonly files = new Map<string, Files>();

  constructor(private readonly scope: PodScope) {
    const volumes = scope.workload.pod.at('volumes').items();
    this.volumes = keyBy(volumes, ({ value }) => value.name);
  }

  /** Tells the kind of a volume without reading it. */
  kindOf(name: string): VolumeContent['kind'] {
    if (this.scope.app.disks.of(this.scope.workload, name)) return 'disk';
    const volume = this.volumes.get(name)?.value;
    if (!volume) return 'nothing';
    if (volume.configMap ?? volume.secret ?? volume.projected ?? volume.downwardAPI ?? this.providedFilesOf(volume))
      return 'files';
    // A volume with nothing but a name is an emptyDir.
    return (volume.emptyDir ?? volume.ephemeral ?? Object.keys(volume).length === 1) ? 'scratch' : 'nothing';
  }

  /** Reads a volume that a container of the output mounts. */
  mount(name: Field<string>): VolumeContent {
    return getOrAdd(this.mounted, name.value, () => this.read(name));
  }

  /** Reads the files of a volume that has any. Unlike `mount`, this does not count as using it. */
  readFiles(name: string): Files | undefined {
    const volume = this.volumes.get(name);
    if (!volume || this.kindOf(name) !== 'files') return undefined;
    return getOrAdd(this.files, name, () => this.readSources(volume));
  }

  reportUnmounted(): void {
    for (const [name, volume] of this.volumes)
      if (!this.mounted.has(name)) volume.drop('no-effect', 'no container of the output mounts this volume');
  }

  private read(name: Field<string>): VolumeContent {
    const volume = this.volumes.get(name.value);
    volume?.at('name').take();
    const disk = this.scope.app.disks.of(this.scope.workload, name.value);
    if (disk) return { kind: 'disk', disk };
    if (this.kindOf(name.value) === 'scratch') {
      volume?.at('ephemeral').drop('adjusted', 'this lasts no longer than its pod, so it is treated as an emptyDir');
      return { kind: 'scratch' };
    }
    const files = this.readFiles(name.value);
    if (files) return files;
    if (volume) this.dropVolume(volume);
    else this.hold(name, 'the pod has no volume of this name', 'Add the volume, or remove the mount.');
    return { kind: 'nothing' };
  }

  private dropVolume(volume: Field<k8s.Volume>): void {
    const source = volume.at(Object.keys(volume.value).find((key) => key !== 'name') as keyof k8s.Volume);
    if (DISPENSABLE_HOST_PATH.test(volume.value.hostPath?.path ?? ''))
      source.drop('needs-node', "this path of the node is not mounted, so the container sees its image's own");
    else
      this.hold(
        source,
        `Control Plane has no ${source.key} volumes like this one, so it is not mounted`,
        volume.value.csi?.volumeAttributes?.secretProviderClass
          ? 'Add its SecretProviderClass to the input.'
          : 'Replace it with a claim, a ConfigMap, a Secret or an emptyDir.',
      );
  }

  private hold(place: Field, message: string, remedy: string): void {
    this.scope.needs.holds.push({ place, code: 'volume-dropped', message, remedy });
  }

  private readSources(volume: Field<k8s.Volume>): Files {
    const result: Files = { kind: 'files', files: new Map(), missing: [] };
    const configMap = volume.at('configMap');
    const secret = volume.at('secret');
    const projected = volume.at('projected');
    if (configMap.isSet())
      this.addObject('ConfigMap', configMap.at('name').take(), configMap, configMap.at('defaultMode'), result);
    if (secret.isSet())
      this.addObject('Secret', secret.at('secretName').take(), secret, secret.at('defaultMode'), result);
    this.addProvidedFiles(volume, result);
    this.addDownward(volume.at('downwardAPI').at('items'), result);
    for (const source of projected.at('sources').items())
      this.addProjection(source, projected.at('defaultMode'), result);
    return result;
  }

  private providedFilesOf(volume: k8s.Volume): ProvidedFiles | undefined {
    return providedFilesOf(volume, this.scope.workload.manifest.namespace, this.scope.app.objects);
  }

  /** The files of a secret store are one folder, unless a path cannot be a key. */
  private addProvidedFiles(volume: Field<k8s.Volume>, { missing }: Files): void {
    const provided = this.providedFilesOf(volume.value);
    if (!provided) return;
    const place = volume.at('csi');
    place.drop('adjusted', 'these files come from a secret that you create');
    const object = useConfig('Secret', provided.secretName, this.scope);
    const files = Array.from(provided.keys, ([path, key]) => ({ object, place, key, path: inVolume(path) }));
    missing.push(...(files.every(({ key, path }) => key === path) ? [{ object, place, path: '' }] : files));
  }

  private addProjection(source: Field<k8s.VolumeProjection>, mode: Mode, result: Files): void {
    const configMap = source.at('configMap');
    const secret = source.at('secret');
    if (configMap.isSet()) this.addObject('ConfigMap', configMap.at('name').take(), configMap, mode, result);
    if (secret.isSet()) this.addObject('Secret', secret.at('name').take(), secret, mode, result);
    this.addDownward(source.at('downwardAPI').at('items'), result);
    source.at('serviceAccountToken').drop('kubernetes-api', 'there is no service account token to mount');
    if (source.value.clusterTrustBundle ?? source.value.podCertificate)
      this.hold(source, 'Control Plane has no such source of files', 'Put the files in a Secret.');
  }

  private addObject(
    kind: ConfigKind,
    name: string | undefined,
    source: Projection,
    defaultMode: Mode,
    { files, missing }: Files,
  ): void {
    const object = useConfig(kind, name, this.scope);
    const optional = source.at('optional').take();
    const items = source.at('items').items();
    const add = (path: string, entry: ConfigEntry, mode: Mode): void => {
      const executableBy = (mode.value ?? 0) & 0o111 ? mode : undefined;
      const privateBy = (mode.value ?? 0o644) & 0o004 ? undefined : mode;
      files.set(inVolume(path), { content: entry.content, entry, place: source, executableBy, privateBy });
    };
    if (!object.manifest && name === 'kube-root-ca.crt')
      source.drop('no-effect', 'there is no Kubernetes API to trust');
    else if (!object.manifest && optional) dropOptional(object, source);
    else if (items.length === 0) {
      // The sources of a projected volume share its folder, so each known file is a mount of its own.
      if (source.parent?.parent?.key === 'sources' && object.external && object.external.coverage !== 'some')
        for (const key of object.external.keys) missing.push({ object, place: source, key, path: key });
      else if (!hasValues(object)) missing.push({ object, place: source, path: '' });
      for (const entry of object.entries.values()) add(entry.key, entry, defaultMode);
    } else {
      for (const item of items) {
        const key = item.at('key').take();
        const path = item.at('path').take();
        const entry = object.entries.get(key);
        if (entry) add(path, entry, item.at('mode').ifSet() ?? defaultMode);
        else if (lacksKey(object, key)) reportMissingKey(object, item.at('key'), optional, this.scope);
        else missing.push({ object, place: source, key, path: inVolume(path) });
      }
    }
  }

  private addDownward(items: Field<k8s.DownwardAPIVolumeFile[] | undefined>, { files }: Files): void {
    for (const item of items.items()) {
      const content = downwardValueOf(item, undefined, this.scope);
      if (content !== undefined) files.set(inVolume(item.at('path').take()), { content, place: item });
      else
        this.hold(item, 'a value that is known only at run time cannot be a file', 'Read it from a variable instead.');
    }
  }
}

function inVolume(path: string): string {
  return absolute(`/${path}`).slice(1);
}
