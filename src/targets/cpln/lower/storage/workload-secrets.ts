import type { ConfigEntry, ConfigObject, Content } from '../../../../application/config.js';
import type { Workload } from '../../../../application/model.js';
import type { MissingValue } from '../../../../application/pod/missing-config.js';
import type { MountedFile } from '../../../../application/pod/volumes.js';
import type { Field } from '../../../../kubernetes/field.js';
import { getOrAdd, mapFrom } from '../../../../support/collections.js';
import type { Context } from '../context.js';
import { addNeedsOf } from '../hosts/rewrite.js';
import { hashedName } from '../names.js';
import type { Needs } from '../needs.js';
import { ConfigSecrets } from './config-secrets.js';
import type { NeededSecret } from './needed-secret.js';

/** A secret's name ends at the first dot of a reference, and nothing shows that a key with a dot resolves. */
const KEY_IN_REFERENCE = /^[-\w]+$/;
const NUMBERED_KEY = /^SECRET_\d+$/;

/** What starts and ends the names of the secrets that are made for one workload alone. */
export interface SecretOwner {
  /** The workload's name, after the prefix of its secrets. */
  readonly name: string;
  readonly gvc: string;
  /** An earlier workload, in another gvc, has the same name and prefix. */
  readonly hasNamesake: boolean;
}

/** Hands out the URIs through which one workload reads secrets, and adds each secret to the workload's needs. */
export class WorkloadSecrets {
  /** The credentials that the source has in the open, by their keys in the workload's own dictionary. */
  private credentials: Map<string, string> | undefined;
  /** For a credential with no name of its own, its key. */
  private numberedKeys: Map<string, string> | undefined;

  constructor(
    private readonly owner: SecretOwner,
    private readonly config: ConfigSecrets,
    private readonly needs: Needs,
  ) {}

  /** A whole object, as a folder of its entries. */
  revealFolder(object: ConfigObject): string {
    return this.reveal(this.config.dictionaryOf(object), object.entries.values());
  }

  revealVariable(entry: ConfigEntry): string {
    if (!KEY_IN_REFERENCE.test(entry.key)) return withPayloadKey(this.revealFile(entry));
    return `${this.reveal(this.config.dictionaryOf(entry.owner), [entry])}.${entry.key}`;
  }

  revealFile(entry: ConfigEntry): string {
    return this.reveal(this.config.valueOf(entry), [entry]);
  }

  /** A value of the workload's own, in a secret to itself. `nameParts` tell it from the workload's others. */
  revealValue(nameParts: readonly string[], content: Content, origin: Field, copyOf?: ConfigEntry): string {
    return this.reveal({ form: 'value', name: this.ownName(nameParts), content, origin, entries: [], copyOf }, []);
  }

  /** A folder that is put together from several sources. */
  revealMixedFolder(
    nameParts: readonly string[],
    files: readonly (readonly [string, MountedFile])[],
    origin: Field,
  ): string {
    const entries = files.flatMap(([, { entry }]) => entry ?? []);
    const texts = files.map(
      ([name, { entry, content }]) => [name, String(entry ? this.config.contentOf(entry) : content)] as const,
    );
    return this.reveal({ form: 'folder', name: this.ownName(nameParts), files: texts, origin, entries }, entries);
  }

  /**
   * Puts a credential that the source has in the open into the workload's own dictionary. Its key is the name of its
   * variable where that is free, and otherwise `SECRET_1`, `SECRET_2` and so on.
   */
  revealCredential(variable: string | undefined, value: string, origin: Field): { key: string; uri: string } {
    const values = (this.credentials ??= new Map<string, string>());
    const numbered = (this.numberedKeys ??= new Map<string, string>());
    const isUsable = variable !== undefined && KEY_IN_REFERENCE.test(variable) && !NUMBERED_KEY.test(variable);
    const isFree = isUsable && (values.get(variable) ?? value) === value;
    const key = isFree ? variable : getOrAdd(numbered, value, () => `SECRET_${numbered.size + 1}`);
    values.set(key, value);
    const uri = this.reveal(
      { form: 'credentials', name: this.ownName(['credentials']), values, origin, entries: [] },
      [],
    );
    return { key, uri: `${uri}.${key}` };
  }

  /** A secret that the user must create. */
  revealMissing(missing: MissingValue): string {
    const { object, key } = missing;
    const name = this.config.nameOf(object);
    this.needs.missing.push(missing);
    this.needs.reveals.add(name);
    return key === undefined ? `cpln://secret/${name}` : `cpln://secret/${name}.${key}`;
  }

  /** `read` are the entries that the workload gets to see. It calls the hosts that they name. */
  private reveal(secret: NeededSecret, read: Iterable<ConfigEntry>): string {
    const { secrets, reveals } = this.needs;
    if (!reveals.has(secret.name)) secrets.push(secret);
    reveals.add(secret.name);
    for (const entry of read) {
      const rewrite = this.config.rewriteOf(entry);
      if (rewrite) addNeedsOf(rewrite, entry.place, this.needs);
    }
    // An empty value is kept in a dictionary, so it needs its key.
    const isEmpty = secret.form === 'value' && secret.content.length === 0;
    return `cpln://secret/${secret.name}${isEmpty ? '.payload' : ''}`;
  }

  private ownName(nameParts: readonly string[]): string {
    const { name, gvc, hasNamesake } = this.owner;
    return hashedName(hasNamesake ? [name, ...nameParts, gvc] : [name, ...nameParts]);
  }
}

/** The URI of a single value with its key. Without the key, a variable would get the whole secret as JSON. */
export function withPayloadKey(uri: string): string {
  return uri.includes('.') ? uri : `${uri}.payload`;
}

/** Secrets belong to the org, so under one prefix the workloads of two gvcs could get each other's. */
export function nameSecretOwners({ app, settings, nameOf }: Context): Map<Workload, SecretOwner> {
  const taken = new Set<string>();
  return mapFrom(app.workloads, (workload) => {
    const { gvc, name: ownName } = nameOf(workload);
    const name = settings.prefixOf(workload.manifest.namespace) + ownName;
    const hasNamesake = taken.has(name);
    taken.add(name);
    return { name, gvc, hasNamesake };
  });
}
