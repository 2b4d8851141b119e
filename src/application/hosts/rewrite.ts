// Changes hosts and their ports in place. Every other character of a text stays as it is.
import { getOrAdd, mapFrom } from '../../support/collections.js';
import { applyEdits, type Edit } from '../../support/edits.js';
import type { Excerpt, Setting } from './excerpt.js';
import type { Mention } from './mention.js';
import type { Port } from './ports.js';

/** Where a host now is. */
export interface Destination {
  /** For a replica whose label is computed, the part after that label. */
  readonly host: string;
  readonly portOf: (port: number) => number;
}

export interface Rewritten {
  /** The new text of each setting that changes. */
  readonly texts: ReadonlyMap<Setting, string>;
  /** The ports that change in another setting than their host's. */
  readonly movedPorts: readonly { readonly setting: Setting; readonly from: number; readonly to: number }[];
  /**
   * The mentions of which the host or the port should change, and cannot. Another host or another container needs
   * something else in the same place, or there is no place to write the port.
   */
  readonly stuck: ReadonlyMap<Mention, 'host' | 'port'>;
}

/** A variable must come before the mentions that read it. Several mentions may be readings of the same text. */
export function rewriteHosts(
  mentions: readonly Mention[],
  destinationOf: (mention: Mention) => Destination | undefined,
): Rewritten {
  const destinations = mapFrom(mentions, destinationOf);
  const wishes = new Wishes(destinations);
  const edits = new Edits();
  const movedPorts: Rewritten['movedPorts'][number][] = [];
  const stuck = new Map<Mention, 'host' | 'port'>();

  /** A variable stays where its own value is rewritten to what is wanted here. Otherwise the result takes its place. */
  function change(mention: Mention, part: 'host' | 'port', written: Excerpt, wanted: string): boolean {
    const isVariable = /[^\w.-]/.test(written.text);
    const result = isVariable
      ? mention.variables.expandWith(written.text, (value) => edits.textOf(value))
      : written.text;
    if (result === wanted) return false;
    if (wishes.conflictAt(written, part)) stuck.set(mention, part);
    else edits.replace(written, wanted);
    return !stuck.has(mention);
  }

  function movePort(mention: Mention, { number: from, written, before }: Port, to: number): void {
    const { setting } = mention.written;
    if (written) {
      const isMoved = change(mention, 'port', written, String(to));
      if (isMoved && written.setting !== setting) movedPorts.push({ setting: written.setting, from, to });
    } else if (to !== from) {
      const at = before ? before.at : mention.written.end();
      if (at === undefined || wishes.conflictAt(mention.written, 'port')) stuck.set(mention, 'port');
      else edits.insert(setting, at, `${before?.text ?? ':'}${to}`);
    }
  }

  for (const [mention, destination] of destinations) {
    if (!destination) continue;
    change(mention, 'host', mention.written, destination.host);
    if (!stuck.has(mention)) for (const port of mention.ports) movePort(mention, port, destination.portOf(port.number));
  }
  return { texts: edits.apply(), movedPorts, stuck };
}

/** Null where the mentions differ. */
type WishesByOffset = Map<number, string | number | null>;

/** What the mentions need at each place of a text. Two hosts may share a port, and two containers a file. */
class Wishes {
  private readonly byPart = { host: new Map<Setting, WishesByOffset>(), port: new Map<Setting, WishesByOffset>() };

  constructor(destinations: ReadonlyMap<Mention, Destination | undefined>) {
    for (const [{ written, host, ports, verdict }, destination] of destinations) {
      if (verdict === 'doubtful' && !destination) continue;
      this.add(written, 'host', destination?.host ?? host);
      for (const port of ports)
        this.add(port.written ?? written, 'port', destination?.portOf(port.number) ?? port.number);
    }
  }

  conflictAt(written: Excerpt, part: 'host' | 'port'): boolean {
    return this.byPart[part].get(written.setting)?.get(written.offsetOf(0)) === null;
  }

  private add(written: Excerpt, part: 'host' | 'port', wish: string | number): void {
    const wishes = getOrAdd(this.byPart[part], written.setting, (): WishesByOffset => new Map());
    const offset = written.offsetOf(0);
    if (getOrAdd(wishes, offset, () => wish) !== wish) wishes.set(offset, null);
  }
}

class Edits {
  /** By the offset at which each starts. */
  private readonly bySetting = new Map<Setting, Map<number, Edit>>();

  /** Quotes and escapes in the middle of the excerpt stay, so that they remain balanced. */
  replace(excerpt: Excerpt, text: string): void {
    const edits = this.of(excerpt.setting);
    excerpt.spans().forEach(({ start, end }, index) => edits.set(start, { start, end, text: index === 0 ? text : '' }));
  }

  insert(setting: Setting, at: number, text: string): void {
    this.of(setting).set(at, { start: at, end: at, text });
  }

  /** An excerpt as it reads with the edits so far. */
  textOf(excerpt: Excerpt): string {
    const edits = this.bySetting.get(excerpt.setting);
    if (!edits) return excerpt.text;
    let text = '';
    let done = 0;
    for (let index = 0; index < excerpt.text.length; index++) {
      const offset = excerpt.offsetOf(index);
      const edit = edits.get(offset);
      if (edit) [text, done] = [text + edit.text, edit.end];
      if (offset >= done) text += excerpt.text[index];
    }
    return text;
  }

  apply(): Map<Setting, string> {
    return mapFrom([...this.bySetting.keys()], (setting) => applyEdits(setting.text, [...this.of(setting).values()]));
  }

  private of(setting: Setting): Map<number, Edit> {
    return getOrAdd(this.bySetting, setting, () => new Map<number, Edit>());
  }
}
