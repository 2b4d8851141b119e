// Finds the hosts in every text of the application, before anything is converted. What a container dials decides the
// ports of the workload that it calls, so this cannot wait for each container's turn.
import type { Field } from '../../kubernetes/field.js';
import type * as k8s from '../../kubernetes/types.generated.js';
import { addTo, getOrAdd, groupBy, keyBy, NONE } from '../../support/collections.js';
import type { ConfigEntry, ConfigObject } from '../config.js';
import type { Application } from '../index.js';
import type { Workload } from '../model.js';
import { textsOf, type ContainerTexts } from './container-texts.js';
import type { Setting } from './excerpt.js';
import { findHosts, findHostsInCommand } from './find.js';
import {
  addPostgresPort,
  imageVariablesOf,
  linkVariablesOf,
  withLinkedPorts,
  type ImpliedVariable,
} from './implied-variables.js';
import type { Mention } from './mention.js';
import type { Directory } from './names.js';
import type { Scope } from './scope.js';
import { serviceLinksIn, type ServiceLink } from './service-links.js';
import { SharedTexts } from './shared-texts.js';
import { isFile } from './syntax/index.js';
import { upstreamsIn } from './upstreams.js';

export interface ContainerHosts extends Omit<ContainerTexts, 'unknownVariables'> {
  readonly workload: Workload;
  readonly container: Field<k8s.Container>;
  readonly implied: readonly ImpliedVariable[];
  /** The links that a program reads from its environment. Kubernetes itself fills in those written as `$(NAME)`. */
  readonly readLinks: ReadonlySet<string>;
  /** Those in its variables and commands, and one for each distinct call in its files. */
  readonly mentions: readonly Mention[];
}

export interface HostSurvey {
  readonly containers: ReadonlyMap<k8s.Container, ContainerHosts>;
  /** The words of each command, by the container or the action that has it. */
  readonly commands: ContainerTexts['commands'];
  /** The text of each entry of a ConfigMap or Secret, but for binary ones. */
  readonly entries: ReadonlyMap<ConfigEntry, Setting>;
  /** The containers that read a text. */
  readersOf(setting: Setting): readonly ContainerHosts[];
  /** All of them. A variable comes before the mentions that read it. */
  readonly mentions: readonly Mention[];
}

/** What a file means for the container that mounts it. */
interface Definitions {
  readonly links: readonly ServiceLink[];
  readonly upstreams: ReadonlySet<string>;
}

const NO_NAMES: ReadonlySet<string> = new Set();
const NOTHING_DEFINED: Definitions = { links: [], upstreams: NO_NAMES };

export function surveyHosts(app: Application, directory: Directory): HostSurvey {
  return new Survey(app, directory);
}

class Survey implements HostSurvey {
  readonly containers = new Map<k8s.Container, ContainerHosts>();
  readonly commands = new Map<k8s.Container | k8s.ExecAction, readonly Setting[]>();
  readonly entries = new Map<ConfigEntry, Setting>();
  readonly mentions: Mention[] = [];
  private readers: Map<Setting, ContainerHosts[]> | undefined;
  /** For each entry, the texts that are searched with it. */
  private readonly groups = new Map<ConfigEntry, SharedTexts>();
  private readonly definitions = new Map<ConfigEntry, Definitions>();

  constructor(
    private readonly app: Application,
    private readonly directory: Directory,
  ) {
    for (const object of app.config.all()) this.addObject(object);
    for (const workload of app.workloads)
      for (const container of [...workload.containers, ...workload.initContainers])
        this.addContainer(container, workload);
    this.groups.forEach((group, { owner }) => {
      if (!group.isSearched) group.searchIn(this.scopeOfUnmounted(owner));
    });
    for (const { mentions } of new Set(this.groups.values()))
      for (const mention of mentions) this.mentions.push(mention);
  }

  readersOf(setting: Setting): readonly ContainerHosts[] {
    if (!this.readers) {
      this.readers = new Map();
      for (const container of this.containers.values()) {
        const { variables, commands, files } = container;
        const texts = [variables, ...commands.values(), files.flatMap((entry) => this.entries.get(entry) ?? [])];
        for (const text of texts.flat()) addTo(this.readers, text, container);
      }
    }
    return this.readers.get(setting) ?? [];
  }

  private addObject(owner: ConfigObject): void {
    // A login for a registry is used by whatever pulls the image, from outside the application.
    if ((owner.manifest?.value as k8s.Secret | undefined)?.type?.startsWith('kubernetes.io/docker')) return;
    const values = new SharedTexts();
    for (const entry of owner.entries.values()) {
      if (typeof entry.content !== 'string') continue;
      const setting = { key: entry.key, text: entry.content };
      const group = isFile(setting.text) ? new SharedTexts() : values;
      group.settings.push(setting);
      this.entries.set(entry, setting);
      this.groups.set(entry, group);
    }
  }

  private scopeOfUnmounted({ namespace, entries }: ConfigObject): Scope {
    return {
      namespace,
      directory: this.directory,
      isUpstream: (name) => this.definesUpstream([...entries.values()], name),
    };
  }

  private addContainer(container: Field<k8s.Container>, workload: Workload): void {
    const { variables, unknownVariables, commands, files } = textsOf(container.value, workload, this.app);
    const { links, readLinks } = this.linksIn([variables, ...commands.values()], files);
    const byName = keyBy(variables, ({ key }) => key);
    const implied = linkVariablesOf(links, workload, this.app)
      .concat(imageVariablesOf(container.value, workload))
      .filter(({ key }) => !byName.has(key) && !unknownVariables.has(key));
    for (const variable of implied) byName.set(variable.key, variable);
    const scope: Scope = {
      namespace: workload.manifest.namespace,
      directory: this.directory,
      variableOf: (name) => (unknownVariables.has(name) ? null : byName.get(name)),
      isUpstream: (name) => this.definesUpstream(files, name),
    };

    const mentions = findHosts([...implied, ...variables], scope).map((mention) => withLinkedPorts(mention, implied));
    commands.forEach((command, owner) => {
      this.commands.set(owner, command);
      for (const mention of findHostsInCommand(command, scope)) mentions.push(mention);
    });
    const ownCount = mentions.length;
    groupBy(files, (entry) => this.groups.get(entry)).forEach((seen, group) => {
      const calls = group?.searchIn(scope);
      for (const entry of calls?.size ? seen : NONE)
        for (const call of calls?.get(this.entries.get(entry) as Setting) ?? NONE) mentions.push(call);
    });
    if (byName.has('PGHOST') && scope.variableOf?.('PGPORT') === undefined) addPostgresPort(mentions, implied);
    for (let index = 0; index < ownCount; index++) this.mentions.push(mentions[index] as Mention);
    const hosts = { workload, container, variables, commands, files, implied, readLinks, mentions };
    this.containers.set(container.value, hosts);
  }

  private linksIn(
    texts: readonly (readonly Setting[])[],
    files: readonly ConfigEntry[],
  ): { links: ServiceLink[]; readLinks: ReadonlySet<string> } {
    const links: ServiceLink[] = [];
    const readLinks = new Set<string>();
    function add(link: ServiceLink, isRead: boolean): void {
      links.push(link);
      if (isRead) readLinks.add(link.variable);
    }
    for (const settings of texts)
      for (const { text } of settings)
        for (const link of serviceLinksIn(text)) add(link, !text.startsWith('$(', link.at - 2));
    for (const entry of files) for (const link of this.definitionsIn(entry).links) add(link, true);
    return { links, readLinks: readLinks.size > 0 ? readLinks : NO_NAMES };
  }

  private definesUpstream(files: readonly ConfigEntry[], name: string): boolean {
    return files.some((entry) => this.definitionsIn(entry).upstreams.has(name));
  }

  private definitionsIn(entry: ConfigEntry): Definitions {
    return getOrAdd(this.definitions, entry, () => {
      const text = this.entries.get(entry)?.text ?? '';
      const links = serviceLinksIn(text);
      const upstreams = upstreamsIn(text);
      if (links.length + upstreams.length === 0) return NOTHING_DEFINED;
      const distinct = new Map(links.map((link) => [link.variable, link]));
      return { links: [...distinct.values()], upstreams: new Set(upstreams) };
    });
  }
}
