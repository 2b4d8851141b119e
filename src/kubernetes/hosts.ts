import { meaningOfKey } from './host-keys.js';

export interface HostContext {
  /** Where short names are looked up. */
  readonly namespace: string;
  /** The name of the variable, flag or entry whose value the text is. */
  readonly key?: string;
  readonly isService: (namespace: string, name: string) => boolean;
  /** Tells `redis:6379` from the image `redis:7`. Without it, any number from 80 up counts as a port. */
  readonly hasPort?: (namespace: string, name: string, port: number) => boolean;
}

interface ServiceName {
  readonly service: string;
  readonly namespace: string;
  /** The label of one replica, as `db-0` in `db-0.db`. Empty when the text puts it together at run time. */
  readonly pod?: string;
  /** `short` is the name alone, `namespaced` has the namespace too, and `full` goes on with `.svc`. */
  readonly form: 'short' | 'namespaced' | 'full';
}

/** A place where text names a Service. `start` and `end` span the whole host name, without its port. */
export interface HostMention extends ServiceName {
  readonly start: number;
  readonly end: number;
  /** `unknown` is a full name that `isService` does not know. */
  readonly certainty: 'certain' | 'doubtful' | 'unknown';
  readonly scheme?: string;
  readonly port?: { readonly start: number; readonly end: number; readonly number: number };
  /** The name of the setting that has it as its value. */
  readonly key?: string;
}

/** It starts with no dash, so that `${HOST:-db}` gives `db`. */
const NAME = /\w[\w-]*(?:\.\w[\w-]*){0,12}/g;
const FULL_NAME = /^(?:([^.]+)\.)?([-a-z\d]+)\.([-a-z\d]+)\.svc(?:\.cluster|(?:\.[^.]+)+\.local)?$/;

// These look around one position. What they look behind for is bounded, which keeps the search linear.
const URL_BEFORE =
  /(?<=([a-z][a-z\d+]{0,20}):(?:\/\/(?:[^\s/]{0,300}@)?|@\/\/|\/\/\/)(?:[\w.-]{1,253}(?::\d+)?,){0,20})/iy;
const USER_AFTER = /(?::[^\s/@,"']{0,300})?@|:\/\//y;
const LOGIN_BEFORE = /(?<=@|@tcp\()/y;
/** A path, a flag, a variable or a tag. */
const NO_HOST_BEFORE = /(?<=[/\\$%{<]|[^:]-|^-)/y;
const PORT_AFTER = /(\.?:| +)(\d{1,5})(?![\w.-])/y;
const PORT_VARIABLE_AFTER = /:\$[({]?\w*PORT/iy;
const KEY_AFTER = /["']?[ \t]*(?:=|:(?:\s|$))/y;
const LIST = String.raw`(?:[[("']|- |[\w.:-]{1,253}["']?(?:[,;] ?|\r?\n {0,40}(?=- ))){0,40}`;
const KEY_BEFORE = new RegExp(
  String.raw`(?<=([\w.-]{1,80})["']?(?:[ \t]{0,40}(?:=>|:-|[:=])\s{0,60}|[ \t]{1,40})${LIST})`,
  'y',
);
const COMMENT_BEFORE = /(?<=(?:^|\n)[ \t]{0,80}(?:#|\/\/|;)[^\n]{0,200})/y;
const ONLY_NAMES = /^[\s\w.:,;"'[\]-]{0,4096}$/;

function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

/** Finds where text uses a Service's name as a host. A word that only looks like one is left out. */
export function findHosts(text: string, context: HostContext): HostMention[] {
  const mentions: HostMention[] = [];
  let facts: TextFacts | undefined;
  NAME.lastIndex = 0;
  for (let match = NAME.exec(text); match; match = NAME.exec(text)) {
    const name = readName(match[0], text[match.index - 1] === '.', context);
    const mention = name && weigh(text, match.index, NAME.lastIndex, name, context, (facts ??= factsOf(text)));
    if (mention) mentions.push(mention);
  }
  return mentions;
}

function readName(word: string, afterDot: boolean, { namespace, isService }: HostContext): ServiceName | undefined {
  const pod = afterDot ? '' : undefined;
  if (!word.includes('.'))
    return isService(namespace, word) ? { service: word, namespace, pod, form: 'short' } : undefined;
  const full = FULL_NAME.exec(word);
  if (full) return { pod: full[1] ?? pod, service: full[2] as string, namespace: full[3] as string, form: 'full' };

  const [first, second, third, more] = word.split('.', 4) as [string, string, ...(string | undefined)[]];
  if (third === undefined && isService(second, first))
    return { service: first, namespace: second, pod, form: 'namespaced' };
  if (more !== undefined || !/-\d+$/.test(first) || !isService(third ?? namespace, second)) return undefined;
  return { pod: first, service: second, namespace: third ?? namespace, form: third ? 'namespaced' : 'short' };
}

interface TextFacts {
  /** The text is a name or a list of names, so that the key of the whole speaks for each. */
  readonly isListOfNames: boolean;
  /** nginx looks these up in the file itself. */
  readonly upstreams: ReadonlySet<string | undefined>;
}

function factsOf(text: string): TextFacts {
  return {
    isListOfNames: ONLY_NAMES.test(text) && !/:\s|\n./.test(text),
    upstreams: new Set(Array.from(text.matchAll(/\bupstream\s+([\w.-]+)\s*\{/g), (match) => match[1])),
  };
}

function weigh(
  text: string,
  start: number,
  end: number,
  name: ServiceName,
  context: HostContext,
  facts: TextFacts,
): HostMention | undefined {
  const scheme = matchAt(URL_BEFORE, text, start)?.[1]?.toLowerCase();
  const ownKey = scheme === undefined ? matchAt(KEY_BEFORE, text, start)?.[1] : undefined;
  const key = facts.isListOfNames && scheme === undefined ? (context.key ?? ownKey) : (ownKey ?? context.key);
  const [, separator, digits = ''] = matchAt(PORT_AFTER, text, end) ?? [];
  const number = Number(digits);
  const isItsPort = digits !== '' && (context.hasPort?.(name.namespace, name.service, number) ?? number >= 80);
  const portStart = end + (separator?.length ?? 0);
  const hasPort = isItsPort || separator?.endsWith(':');
  const port = hasPort ? { start: portStart, end: portStart + digits.length, number } : undefined;
  const found = (certainty: HostMention['certainty']): HostMention => ({
    ...name,
    start,
    end,
    certainty,
    scheme,
    port,
    key,
  });

  if (name.form === 'full') return found(context.isService(name.namespace, name.service) ? 'certain' : 'unknown');
  if (matchAt(USER_AFTER, text, end)) return undefined;
  if (name.pod) return found('certain');
  if (name.pod === '')
    return /[)}]/.test(text[start - 2] ?? '') && (isItsPort || name.form !== 'short') ? found('certain') : undefined;
  if (scheme !== undefined) return !port && facts.upstreams.has(text.slice(start, end)) ? undefined : found('certain');
  if (matchAt(NO_HOST_BEFORE, text, start) || /(?:image|repo|repository)s?$/i.test(key ?? '')) return undefined;
  if (isItsPort || matchAt(PORT_VARIABLE_AFTER, text, end)) return found('certain');
  if (matchAt(LOGIN_BEFORE, text, start) && /[:/)]/.test(text[end] ?? '')) return found('certain');

  const isValue = facts.isListOfNames || (ownKey !== undefined && !matchAt(COMMENT_BEFORE, text, start));
  if (!isValue || key === undefined || key === 'upstream' || matchAt(KEY_AFTER, text, end)) return undefined;
  const meaning = meaningOfKey(key);
  if (meaning === 'host') return found('certain');
  const isWhole = end - start === text.trim().length;
  return (isWhole && meaning === 'unknown') || (port && port.number >= 80) ? found('doubtful') : undefined;
}
