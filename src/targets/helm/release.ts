import type { Manifest } from '../../kubernetes/manifest.js';
import { RELEASE_NAMESPACE, RELEASE_PREFIX, type Substitution } from './interpolation.js';
import { Inventory } from './inventory.js';

/** Every cluster has things of its own in these. */
const SHARED_NAMESPACES = new Set(['default', 'kube-system', 'kube-public', 'kube-node-lease']);

/** An object's name in a piece of text. `namespaceAt` is absent where the text does not spell the namespace out. */
export interface Mention {
  readonly name: string;
  readonly nameAt: number;
  readonly namespace: string;
  readonly namespaceAt?: number;
}

/** What changes from one release of the chart to another: the namespace, and with `releaseNames` the objects' names. */
export class Release {
  readonly inventory: Inventory;
  /** The input's only namespace. Where it has several, they all stay. */
  readonly namespace: string | undefined;
  /** Whether that namespace is the application's own, so that every mention of it goes with the release. */
  readonly ownsNamespace: boolean;
  /** The Services that some text or field was seen to name. */
  readonly namedServices = new Set<Manifest>();

  constructor(manifests: readonly Manifest[], releaseNames: boolean) {
    this.inventory = new Inventory(manifests, releaseNames);
    const [only, ...others] = new Set(manifests.map(({ namespace }) => namespace).filter(Boolean));
    this.namespace = others.length === 0 ? only : undefined;
    this.ownsNamespace = this.namespace !== undefined && !SHARED_NAMESPACES.has(this.namespace);
  }

  /** A quick test, false for most text. */
  mayConcern(text: string): boolean {
    return this.inventory.releaseNames || (this.namespace !== undefined && text.includes(this.namespace));
  }

  /** Each namespace has an account called `default`, which the chart's pods use unless they name another. */
  isOurs(kinds: readonly string[], namespace: string, name: string): boolean {
    return kinds.some(
      (kind) => (kind === 'ServiceAccount' && name === 'default') || this.inventory.has(kind, namespace, name),
    );
  }

  /** What makes a mention of an object, of one of these kinds, follow the release. */
  substitutionsFor(kinds: readonly string[], { name, nameAt, namespace, namespaceAt }: Mention): Substitution[] {
    const substitutions: Substitution[] = [];
    const prefixAt = kinds.map((kind) => this.inventory.prefixAt(kind, namespace, name)).find((at) => at !== undefined);
    if (prefixAt !== undefined) {
      substitutions.push({ start: nameAt + prefixAt, end: nameAt + prefixAt, action: RELEASE_PREFIX });
      const service = kinds.includes('Service') && this.inventory.get('Service', namespace, name);
      if (service) this.namedServices.add(service);
    }
    const isReleaseNamespace =
      namespace === this.namespace && (this.ownsNamespace || this.isOurs(kinds, namespace, name));
    if (namespaceAt !== undefined && isReleaseNamespace)
      substitutions.push(namespaceSubstitution(namespaceAt, namespace));
    return substitutions;
  }
}

export function namespaceSubstitution(start: number, namespace: string): Substitution {
  return { start, end: start + namespace.length, action: RELEASE_NAMESPACE };
}
