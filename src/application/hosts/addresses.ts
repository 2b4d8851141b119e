// Cuts one word into the things in it that have the shape of a host, each with its scheme and port.
import { matchesIn } from '../../support/regex.js';
import { matchAt, type Excerpt } from './excerpt.js';
import { masked, placeholdersIn } from './placeholders.js';
import { protocolOfScheme } from './schemes.js';

export interface Address {
  readonly host: Excerpt;
  /** A number or a placeholder. It is empty when the text ends at the colon, as in `'http://db:' + port`. */
  readonly port?: Excerpt;
  /** ZooKeeper gives each peer two ports: `zk-0.zk:2888:3888`. */
  readonly secondPort?: Excerpt;
  /** Empty when it is only known at run time. */
  readonly scheme?: string;
  /**
   * - `url`: after a scheme, a login or another prefix that only a host can follow.
   * - `whole`: it is all of the word, but for a port.
   * - `start`: a path follows, as in `web/health`.
   * - `path`: it is a part of a path.
   * - `inside`: anywhere else.
   */
  readonly position: 'url' | 'whole' | 'start' | 'path' | 'inside';
  readonly hasPath: boolean;
}

/** A password may hold any character, so a login ends at its last `@`. */
export const LOGIN = String.raw`(?:[^\s/]{0,300}@|[^\s/:@]{0,100}:(?!\d+/)[^\s@]{1,300}@)`;
const URL_START = String.raw`([a-z\0][\w+\0]{0,60}):@?//(?:(?<=(?:dns|xds|passthrough)://)/|${LOGIN})?`;
/** `user:password@db`, Go's `user@tcp(db)`, Oracle's `thin:@db` and bash's `/dev/tcp/db`. */
const OTHER_START = String.raw`(^(?!mailto:)[^\s:]{0,300}:\S{0,300}@(?:tcp\()?|^[^\s@]{0,300}@tcp\(|thin:@|/dev/(?:tcp|udp)/|^tcp[46]?:)`;
const HOST = String.raw`([\w.\0-]+)`;
const PORT = String.raw`(?:(?::|(?<=/dev/(?:tcp|udp)/[^/]{1,300})/)(\d{1,5}(?![\w.-])|\0+|$))?`;
const ADDRESS = new RegExp(`(?:${URL_START}|${OTHER_START})?${HOST}${PORT}`, 'gi');
const ONLY_HOST = /^[\w.-]+$/;
/** Such a variable starts with a slash or a question mark, as nginx's `$request_uri` does. */
const PATH_PLACEHOLDER = /ur[il]|path|args|query|^\$\d/i;
const LONGEST_HOST = 400;

/** `expand` fills in the placeholders of a scheme. */
export function addressesIn(word: Excerpt, expand: (text: string) => string): Address[] {
  if (ONLY_HOST.test(word.text))
    return word.text.length > LONGEST_HOST ? [] : [{ host: word, position: 'whole', hasPath: false }];
  const text = masked(word.text);
  const addresses: Address[] = [];
  for (const { 0: all, 1: scheme, 2: prefix, 3: name = '', 4: port, index } of matchesIn(text, ADDRESS)) {
    const end = index + all.length;
    const nameEnd = port === undefined ? end : end - port.length - 1;
    const start = nameEnd - name.length;
    // What follows may show that it is a user, a scheme, or the start of a regular expression.
    if (name.length > LONGEST_HOST || text[end] === '@' || /^(?::\/\/|\\\.)/.test(text.slice(end, end + 3))) continue;
    const whole = word.slice(start, nameEnd);
    const host = port === undefined ? beforePath(whole) : whole;
    const hasPath = host !== whole || text[end] === '/';
    addresses.push({
      host,
      port: port === undefined ? undefined : word.slice(nameEnd + 1, end),
      secondPort: port && text[end] === ':' ? digitsAt(word, end + 1) : undefined,
      scheme: scheme && protocolOfScheme(expand(word.text.slice(index, index + scheme.length))).replace(/.*\*.*/, ''),
      position: (scheme ?? prefix) ? 'url' : positionOf(text, start, end, hasPath),
      hasPath,
    });
  }
  return addresses;
}

function digitsAt(word: Excerpt, start: number): Excerpt | undefined {
  const digits = matchAt(/\d{2,5}(?![\w.-])/y, word.text, start)?.[0];
  return digits === undefined ? undefined : word.slice(start, start + digits.length);
}

function positionOf(text: string, start: number, end: number, hasPath: boolean): Address['position'] {
  // Caddy's `@web` is the name of a matcher.
  if (start === 1 && text[0] === '@') return 'path';
  if (start > 0) return /[/\\]/.test(text[start - 1] as string) ? 'path' : 'inside';
  return hasPath ? 'start' : end === text.length ? 'whole' : 'inside';
}

function beforePath(host: Excerpt): Excerpt {
  const path = placeholdersIn(host.text).find(
    ({ 0: placeholder, index }) =>
      index > 0 && !/[.-]/.test(host.text[index - 1] as string) && PATH_PLACEHOLDER.test(placeholder),
  );
  return path ? host.slice(0, path.index) : host;
}
