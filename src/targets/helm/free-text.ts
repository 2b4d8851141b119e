import { findHosts, type HostMention } from '../../kubernetes/hosts.js';
import type { Service } from '../../kubernetes/types.generated.js';
import { quoted } from '../../support/words.js';
import type { Substitution } from './interpolation.js';
import { namespaceSubstitution, type Release } from './release.js';

/** Where a piece of text stands. */
export interface TextPlace {
  /** The variable, flag or key whose value it is. */
  readonly key: string;
  readonly namespace: string;
}

export interface TextFindings {
  readonly substitutions: readonly Substitution[];
  /** Messages about what may be a reference, and was left alone. They name the object, and never quote the text. */
  readonly doubts: ReadonlySet<string>;
}

const WORD = /(?<![\w-])[a-z\d][a-z\d-]*(?![\w-])/g;
/** The setting that a word is the value of, and its namespace if it has one: `--secret=$(NS)/tls`, `account: web`. */
const SETTING_BEFORE = /(?:^|([\w.-]+)["']?(?: *[=:] *| ))["']?(?:([\w$(){}-]+)\/)?$/;
/** A replica's name before its Service's, with the ordinal written out or computed: `db-0.`, `db-${i}.`. */
const REPLICA_BEFORE = /(?<![\w-])([a-z\d][a-z\d-]*)-(?:\d+|[$%{][^\s.]*)\.$/;
/** Other settings, such as `METRICS_NAMESPACE`, may mean something else by the word. */
const NAMESPACE_SETTING =
  /^(?:(?:my)?pod|watch|k8s|kube|kubernetes|operator|system|leaderelection|clusterresource|match)?namespaces?$/;
/** Kubernetes gives every container variables like these for each Service. */
const SERVICE_VARIABLE = /\b([A-Z][A-Z\d_]{0,62})_SERVICE_(?:HOST|PORT)/g;
const LOOK_BACK = 120;

/** Finds the release's namespace and the names of its objects in a variable, an argument, a file or an annotation. */
export function searchText(text: string, place: TextPlace, release: Release): TextFindings {
  return new TextSearch(text, place, release).run();
}

class TextSearch implements TextFindings {
  readonly substitutions: Substitution[] = [];
  readonly doubts = new Set<string>();
  /** The offsets of the words that are dealt with. */
  private readonly settled = new Set<number>();

  constructor(
    private readonly text: string,
    private readonly place: TextPlace,
    private readonly release: Release,
  ) {}

  run(): this {
    const { text, release } = this;
    const { inventory } = release;
    const serviceOf = (namespace: string, name: string): Service | undefined =>
      inventory.get('Service', namespace, name)?.value;
    const hosts = findHosts(text, {
      ...this.place,
      isService: (namespace, name) => serviceOf(namespace, name) !== undefined,
      hasPort: (namespace, name, number) =>
        serviceOf(namespace, name)?.spec?.ports?.some?.(({ port, targetPort }) => port === number || targetPort === number) ?? false,
    });
    for (const host of hosts) this.followHost(host);

    for (const { 0: word, index } of text.matchAll(WORD)) {
      if (word === release.namespace && !this.settled.has(index)) this.followNamespace(word, index);
      if (inventory.releaseNames && !this.settled.has(index)) this.followName(word, index);
    }
    if (inventory.releaseNames && text.includes('_SERVICE_'))
      for (const [, variable = ''] of text.matchAll(SERVICE_VARIABLE)) {
        const name = variable.toLowerCase().replaceAll('_', '-');
        if (serviceOf(this.place.namespace, name))
          this.doubts.add(`this reads a variable named after Service ${quoted(name)}, which is renamed`);
      }
    return this;
  }

  private followHost({ start, pod, service, namespace, form, certainty }: HostMention): void {
    const nameAt = pod ? start + pod.length + 1 : start;
    const namespaceAt = form === 'short' ? undefined : nameAt + service.length + 1;
    const substitutions = this.release.substitutionsFor(['Service'], { name: service, nameAt, namespace, namespaceAt });
    this.settled.add(nameAt).add(namespaceAt ?? nameAt);
    if (certainty === 'doubtful') {
      if (substitutions.length > 0) this.doubts.add(`this may be the host name of Service ${quoted(service)}`);
      return;
    }
    this.substitutions.push(...substitutions);

    const replica = pod === undefined ? null : REPLICA_BEFORE.exec(this.before(nameAt));
    if (!replica?.[1]) return;
    const mention = { name: replica[1], nameAt: nameAt - replica[0].length, namespace };
    const prefix = this.release.substitutionsFor(['StatefulSet'], mention);
    this.substitutions.push(...prefix);
    if (prefix.length > 0) this.settled.add(mention.nameAt);
  }

  private followNamespace(word: string, at: number): void {
    if (!this.release.ownsNamespace) return;
    const [before, after] = [this.before(at), this.text.slice(at + word.length, at + word.length + 5)];
    const setting = this.settingOf(word, at)?.setting ?? '';
    const isCertain =
      (before.endsWith('.') && /^\.(svc|pod)\b/.test(after)) ||
      /system:serviceaccounts?:$/.test(before) ||
      NAMESPACE_SETTING.test(setting);
    if (isCertain) this.substitutions.push(namespaceSubstitution(at, word));
    else if (setting.includes('namespace')) this.doubts.add("this may be the release's namespace");
    else return;
    this.settled.add(at);
  }

  /** A name is followed where its setting says what kind of object it is, as `--tls-secret-name` does. */
  private followName(name: string, nameAt: number): void {
    const { inventory } = this.release;
    const { namespace } = this.place;
    const owner = /-\d*$/.test(name) ? name.replace(/-\d*$/, '') : '';
    if (inventory.prefixAt('StatefulSet', namespace, owner) !== undefined && !/[./]$/.test(this.before(nameAt)))
      this.doubts.add(`this may name a pod of StatefulSet ${quoted(owner)}, which is renamed`);

    const kinds = inventory.kindsRenamedFrom(namespace, name);
    const value = kinds.length === 0 ? undefined : this.settingOf(name, nameAt);
    if (!value) return;
    const { setting, qualifier } = value;
    const kind = kinds.find((each) => setting.replace(/name$/, '').endsWith(each.toLowerCase()));
    const isOurs = qualifier === undefined ? kind !== 'Service' : qualifier === namespace || /namespace/i.test(qualifier);
    if (kind !== undefined && isOurs) {
      const namespaceAt = qualifier === namespace ? nameAt - namespace.length - 1 : undefined;
      this.substitutions.push(...this.release.substitutionsFor([kind], { name, nameAt, namespace, namespaceAt }));
    } else if (mayBeReference(name, setting, kinds)) {
      this.doubts.add(`this may name ${kind ?? kinds[0]} ${quoted(name)}, which is renamed`);
    }
  }

  /** Nothing unless the word is the whole of a value. The setting is in lower case, without separators. */
  private settingOf(word: string, at: number): { setting: string; qualifier: string | undefined } | undefined {
    if (/[^\s"',;)}\]]/.test(this.text.charAt(at + word.length))) return undefined;
    const match = SETTING_BEFORE.exec(this.before(at));
    if (!match) return undefined;
    const [, setting = this.place.key, qualifier] = match;
    return { setting: setting.toLowerCase().replace(/[^a-z\d]/g, ''), qualifier };
  }

  private before(at: number): string {
    return this.text.slice(Math.max(0, at - LOOK_BACK), at);
  }
}

/** A name as plain as `web` needs a setting that speaks of objects. Names for traces and labels refer to nothing. */
function mayBeReference(name: string, setting: string, kinds: readonly string[]): boolean {
  if (/^(otel|dd|service(name)?$)|label|app$|job(name)?$|image|user/.test(setting)) return false;
  const speaksOfObjects = /(ref|secret|config|svc|service|account)s?(name)?$/.test(setting);
  return speaksOfObjects || kinds.some((kind) => setting.includes(kind.toLowerCase())) || name.includes('-');
}
