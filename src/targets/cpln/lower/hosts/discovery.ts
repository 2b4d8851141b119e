// Turns the names of Services into those of the workloads behind them, in every text of the application.
import type { ConfigEntry } from '../../../../application/config.js';
import type { Setting } from '../../../../application/hosts/excerpt.js';
import { findHosts } from '../../../../application/hosts/find.js';
import { roleOfKey } from '../../../../application/hosts/keys.js';
import type { Mention } from '../../../../application/hosts/mention.js';
import { rewriteHosts, type Rewritten } from '../../../../application/hosts/rewrite.js';
import type { HostSurvey } from '../../../../application/hosts/survey.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { getOrAdd, groupBy } from '../../../../support/collections.js';
import type { Context } from '../context.js';
import type { PortsOf } from '../network/entrances.js';
import type { Destinations } from './destinations.js';
import { Remarks } from './remarks.js';
import { unchanged, type Call, type Remark, type Rewrite } from './rewrite.js';

/** A variable that Kubernetes or the image gives a container, with its hosts rewritten. */
interface ImpliedRewrite {
  readonly name: string;
  readonly rewrite: Rewrite;
  /** It is a link to a Service, which `$(NAME)` can read. */
  readonly isLink: boolean;
  /** The container must now be given it. */
  readonly isNeeded: boolean;
}

/** Counting the lines before each remark would take quadratic time in a file with thousands. */
const MAX_LOCATED = 50;

export class Discovery {
  private readonly remarks: Remarks;
  /** Only the texts that name a host, or whose port changes, are in it. */
  private readonly rewrites: ReadonlyMap<Setting, Rewrite>;
  private readonly readAsVariables = new Set<ConfigEntry>();
  private readonly readAsFiles = new Set<ConfigEntry>();

  constructor(
    private readonly survey: HostSurvey,
    private readonly destinations: Destinations,
    portsOf: PortsOf,
    context: Context,
  ) {
    this.remarks = new Remarks(context, destinations, portsOf);
    this.rewrites = this.rewriteAll(survey.mentions);
    for (const { variables, files } of survey.containers.values()) {
      for (const { entry } of variables) if (entry) this.readAsVariables.add(entry);
      for (const entry of files) this.readAsFiles.add(entry);
    }
  }

  /** Absent for an entry with no host in it. */
  ofEntry(entry: ConfigEntry): Rewrite | undefined {
    const rewrite = this.wholeRewriteOf(entry);
    if (!rewrite || this.readAsFiles.has(entry) || !this.readAsVariables.has(entry)) return rewrite;
    // The warnings are reported at each variable that reads the entry, since a variable's name says more than the key.
    return { ...rewrite, holds: [], remarks: rewrite.remarks.filter(({ code }) => code === 'host-rewritten') };
  }

  /** Finds what becomes of a container's variable, given its name and its text in the source. */
  ofVariables(container: k8s.Container): (name: string, text: string) => Rewrite {
    const byName = groupBy(this.survey.containers.get(container)?.variables ?? [], ({ key }) => key);
    return (name, text) => {
      const variable = byName.get(name)?.findLast((each) => each.text === text);
      const own = (variable && this.rewrites.get(variable)) ?? unchanged(text);
      // The variable `TARGET` may read the key `db-host`, which shows that it is a host. A password is never rewritten so.
      const shared = own.text === text && variable?.entry && this.wholeRewriteOf(variable.entry);
      return shared && shared.text !== text && roleOfKey(name) !== 'password' ? shared : own;
    };
  }

  impliedVariablesOf(container: k8s.Container): ImpliedRewrite[] {
    const { implied = [], readLinks } = this.survey.containers.get(container) ?? {};
    return implied.map((variable) => {
      const { key: name, text, link } = variable;
      const rewrite = this.rewrites.get(variable) ?? unchanged(text);
      const isNeeded = link ? readLinks?.has(name) === true : rewrite.text !== text;
      return { name, rewrite, isLink: link !== undefined, isNeeded };
    });
  }

  /** The words of a container's command and arguments, or of one of its probes or hooks. */
  ofCommand(owner: k8s.Container | k8s.ExecAction): Rewrite[] {
    const words = this.survey.commands.get(owner) ?? [];
    return words.map((word) => this.rewrites.get(word) ?? unchanged(word.text));
  }

  /** For settings that belong to no container, such as those of a KEDA trigger. */
  ofSettings(settings: readonly Setting[], namespace: string): Rewrite[] {
    const rewrites = this.rewriteAll(findHosts(settings, { namespace, directory: this.destinations.directory }));
    return settings.map((setting) => rewrites.get(setting) ?? unchanged(setting.text));
  }

  private wholeRewriteOf(entry: ConfigEntry): Rewrite | undefined {
    const setting = this.survey.entries.get(entry);
    return setting && this.rewrites.get(setting);
  }

  private rewriteAll(mentions: readonly Mention[]): Map<Setting, Rewrite> {
    const { texts, movedPorts, stuck } = rewriteHosts(mentions, this.destinations.of);
    const rewrites = new Map<Setting, Rewrite>();
    const bySetting = groupBy(mentions, ({ written }) => written.setting);
    // An unknown host in a variable is reported there, and not again wherever the variable is read.
    const isRepeat = ({ verdict, host, written, madeFrom }: Mention): boolean =>
      verdict === 'unknown' &&
      [...madeFrom.values()].some((each) => each !== written.setting && bySetting.get(each)?.[0]?.host === host);
    for (const [setting, inside] of bySetting) {
      const own = inside.filter((mention) => !isRepeat(mention) || this.remarks.holdFor(mention));
      rewrites.set(setting, this.review(texts.get(setting) ?? setting.text, own, stuck));
    }
    for (const { setting, from, to } of movedPorts) {
      const remark: Remark = {
        code: 'host-rewritten',
        message: 'a port changes with its host',
        detail: `${from} becomes ${to}`,
      };
      getOrAdd(rewrites, setting, () => ({ ...unchanged(texts.get(setting) ?? setting.text), remarks: [remark] }));
    }
    return rewrites;
  }

  /** Sums up the mentions of one text. A large file may name one host thousands of times. */
  private review(text: string, mentions: readonly Mention[], stuck: Rewritten['stuck']): Rewrite {
    const calls = new Map<Call['service'], Call>();
    const remarks = new Map<string, Remark>();
    const holds = new Map<string, Rewrite['holds'][number]>();
    const add = (remark: Remark | undefined, mention: Mention): void => {
      if (!remark) return;
      const isLocated = remark.code !== 'host-rewritten' && remarks.size < MAX_LOCATED;
      getOrAdd(remarks, `${remark.message} ${remark.detail}`, () => (isLocated ? withLine(remark, mention) : remark));
    };
    // After `PEER=db`, a later `curl http://$PEER` shows that the value is a host, so the assignment needs no warning.
    const rewritten = mentions.filter((mention) => mention.madeFrom.size > 0 && this.destinations.of(mention));
    const usedAsHost = new Set<string | undefined>();
    for (const { madeFrom } of rewritten) for (const name of madeFrom.keys()) usedAsHost.add(name);

    for (const mention of mentions) {
      const destination = this.destinations.of(mention);
      const isSettled = usedAsHost.has(mention.assignedTo);
      if (!destination) {
        const hold = this.remarks.holdFor(mention);
        if (hold) holds.set(hold.message, hold);
        else if (!isSettled) add(this.remarks.whyLeft(mention), mention);
        continue;
      }
      for (const remark of this.remarks.ofRewritten(mention, destination, stuck.get(mention))) add(remark, mention);
      if (mention.use === 'call' && mention.ports.length === 0 && !isSettled)
        add(this.remarks.ofMissingPort(destination), mention);
      if (mention.use === 'none') continue;
      destination.services.forEach((service, index) =>
        calls.set(service, { service, backend: index === 0 ? destination.backend : undefined }),
      );
    }
    return { text, calls: [...calls.values()], remarks: [...remarks.values()], holds: [...holds.values()] };
  }
}

/** A diagnostic points at a whole file or script, so its detail says which line is meant. */
function withLine(remark: Remark, { written }: Mention): Remark {
  const { text } = written.setting;
  if (!text.trimEnd().includes('\n')) return remark;
  const line = `line ${text.slice(0, written.offsetOf(0)).split('\n').length} of this text`;
  return { ...remark, detail: remark.detail === undefined ? line : `${remark.detail}, in ${line}` };
}
