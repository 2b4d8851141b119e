import { rootOf, type Field } from '../kubernetes/field.js';
import type { Manifest } from '../kubernetes/manifest.js';
import { addTo, getOrAdd, keyBy } from '../support/collections.js';
import type { Kind, ObjectLookup } from './kinds/kind.js';

export interface KnownObject {
  readonly kind: Kind;
  readonly manifest: Manifest;
}

/** Finds objects by their kind, which includes the API group, so that Knative's Service is never taken for a core one. */
export class Objects implements ObjectLookup {
  private readonly byKind = new Map<Kind, Field[]>();
  private readonly byName = new Map<Kind, Map<string, Field>>();

  constructor(objects: readonly KnownObject[]) {
    for (const { kind, manifest } of objects) addTo(this.byKind, kind, rootOf(manifest));
  }

  get<T>(kind: Kind<T>, namespace: string, name: string): Field<T> | undefined {
    const index = (): Map<string, Field> =>
      keyBy(this.all(kind), ({ manifest }) => `${manifest.namespace}/${manifest.name}`);
    return getOrAdd(this.byName, kind, index).get(`${namespace}/${name}`) as Field<T> | undefined;
  }

  all<T>(kind: Kind<T>): readonly Field<T>[] {
    return (this.byKind.get(kind) ?? []) as Field<T>[];
  }
}

/** Like `get`, but it also finds an object that names no namespace, and for which `default` was only assumed. */
export function findReferenced<T>(
  objects: ObjectLookup,
  kind: Kind<T>,
  namespace: string,
  name: string,
): Field<T> | undefined {
  const guessed = objects.get(kind, 'default', name);
  return objects.get(kind, namespace, name) ?? (guessed?.manifest.header.isNamespaceGuessed ? guessed : undefined);
}

/** Works something out from the objects of an input when it is first asked for, such as an index of them. */
export function oncePerInput<T extends object>(work: (objects: ObjectLookup) => T): (objects: ObjectLookup) => T {
  const results = new WeakMap<ObjectLookup, T>();
  return (objects) => getOrAdd(results, objects, () => work(objects));
}
