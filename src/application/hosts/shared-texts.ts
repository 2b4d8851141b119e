// Many containers may mount one file. What it names depends on their variables, but most of them agree on those.
import { getOrAdd, groupBy } from '../../support/collections.js';
import type { Setting } from './excerpt.js';
import { findHosts } from './find.js';
import type { Mention } from './mention.js';
import type { Scope } from './scope.js';

/** One search. It serves every container for which the variables and upstreams that it looked up are the same. */
interface Search {
  readonly variables: ReadonlyMap<string, string | null | undefined>;
  readonly upstreams: ReadonlyMap<string, boolean>;
  readonly mentions: readonly Mention[];
  readonly calls: ReadonlyMap<Setting, readonly Mention[]>;
}

/** Past this many, further containers that mount a file share its first search. That keeps the cost linear. */
const MAX_SEARCHES = 32;

const NOTHING_FOUND: Search = { variables: new Map(), upstreams: new Map(), mentions: [], calls: new Map() };

/** Texts that are searched together: a file, or all the short values of one object, where `DB_PORT` goes with `DB_HOST`. */
export class SharedTexts {
  readonly settings: Setting[] = [];
  private readonly searches: Search[] = [];

  get isSearched(): boolean {
    return this.searches.length > 0;
  }

  /** Those of all its searches so far. */
  get mentions(): readonly Mention[] {
    const { searches } = this;
    return searches.length === 1 ? (searches[0] as Search).mentions : searches.flatMap(({ mentions }) => mentions);
  }

  /** Gives the distinct calls that each text makes when it is read in this scope. */
  searchIn(scope: Scope): Search['calls'] {
    const { settings, searches } = this;
    // That search looked nothing up, so it holds in every scope.
    if (searches[0] === NOTHING_FOUND) return NOTHING_FOUND.calls;
    const serves = ({ variables, upstreams }: Search): boolean =>
      [...variables].every(([name, text]) => textOf(scope.variableOf?.(name)) === text) &&
      [...upstreams].every(([name, isUpstream]) => scope.isUpstream?.(name) === isUpstream);
    const earlier = searches.find(serves) ?? (searches.length < MAX_SEARCHES ? undefined : searches[0]);
    if (earlier) return earlier.calls;
    const made = search(settings, scope);
    searches.push(made);
    return made.calls;
  }
}

/** Searches some texts, and notes each variable and upstream that the search looks up. */
function search(settings: readonly Setting[], scope: Scope): Search {
  const variables = new Map<string, string | null | undefined>();
  const upstreams = new Map<string, boolean>();
  const mentions = findHosts(settings, {
    namespace: scope.namespace,
    directory: scope.directory,
    variableOf(name) {
      const variable = scope.variableOf?.(name);
      variables.set(name, textOf(variable));
      return variable;
    },
    isUpstream: (name) => getOrAdd(upstreams, name, () => scope.isUpstream?.(name) === true),
  });
  if (mentions.length + variables.size + upstreams.size === 0) return NOTHING_FOUND;
  const bySetting = groupBy(mentions, ({ written }) => written.setting);
  const calls = new Map(Array.from(bySetting, ([setting, inside]) => [setting, distinctCalls(inside)]));
  return { variables, upstreams, mentions, calls };
}

function textOf(variable: Setting | null | undefined): string | null | undefined {
  return variable && variable.text;
}

function distinctCalls(mentions: readonly Mention[]): Mention[] {
  const keyOf = ({ host, verdict, use, scheme, ports }: Mention): string =>
    [host, verdict, use, scheme, ...ports.map(({ number }) => number)].join();
  return [...new Map(mentions.map((mention) => [keyOf(mention), mention])).values()];
}
