import type { Span } from '../offsets.js';
import { spansByProgram } from './forms.js';
import type { KnownSecrets } from './known-secrets.js';
import { certaintyOf } from './names.js';
import { credentialSpans } from './text.js';
import { isCredential } from './values.js';

const FLAG = /^--?[\w.-]+$/;
const FLAG_WITH_VALUE = /^(--?[\w.-]+)=/;
/** A key such as `auth.yaml` or `token.sh` names a file. Its text is searched, and its name does not count. */
const SETTINGS_FILE = /\.(?:ya?ml|json|toml|ini|conf|cfg|properties|xml|sh|py|js|lua|sql|html|tm?pl)$/;
/** Files that are made to hold passwords or keys, in a syntax that does not name them. A trust store holds none. */
const CREDENTIALS_FILE =
  /^[._]?(?:pgpass|netrc|htpasswd|userlist\.txt)$|^(?!.*(?:trust|cacerts)).*\.(?:p12|pfx|jks|keytab)$/;

/** Whether a name says that its value is a credential, as `db-password` does and `PASSWORD_FILE` does not. */
export function isCredentialName(name: string): boolean {
  return certaintyOf(name) === 'sure';
}

/** The credentials in a variable, a header or an entry of a ConfigMap: the whole value, or parts of it. */
export function credentialSpansOf(name: string, value: string, known?: KnownSecrets): Span[] {
  const label = CREDENTIALS_FILE.test(name) ? 'password' : SETTINGS_FILE.test(name) ? '' : name;
  const isWhole = isCredential(label, value, known);
  return isWhole ? [{ start: 0, end: value.length }] : credentialSpans(value, known);
}

/** Whether a named value is a credential or has one in it, and so must stay out of files that are committed. */
export function holdsCredential(name: string, value: string, known?: KnownSecrets): boolean {
  return credentialSpansOf(name, value, known).length > 0;
}

/** For each word of a command line, the credentials in it. Pass `command` and `args` as one list. */
export function credentialSpansOfWords(words: readonly string[], known?: KnownSecrets): Span[][] {
  const byProgram = passwordsByProgram(words);
  return words.map((word, index) => {
    const previous = words[index - 1] ?? '';
    const flag = FLAG.test(previous) && !word.startsWith('--') && !/^-\w$/.test(word) ? previous : '';
    if (isCredential(flag, word, known) || byProgram.has(index)) return [{ start: 0, end: word.length }];
    const name = FLAG_WITH_VALUE.exec(word)?.[1];
    if (name && isCredential(name, word.slice(name.length + 1), known))
      return [{ start: name.length + 1, end: word.length }];
    return credentialSpans(word, known);
  });
}

/** The indexes of the words that their program takes as a password, such as the last of `redis-cli -a PASSWORD`. */
function passwordsByProgram(words: readonly string[]): Set<number> {
  // A word with spaces in it, such as a script, is searched by itself. Here it must count as one word.
  const line = words.map((word) => word.replace(/\s/g, '_')).join(' ');
  const spans = spansByProgram(line);
  const indexes = new Set<number>();
  if (spans.length === 0) return indexes;
  const starts = new Set(spans.map(({ start }) => line.lastIndexOf(' ', start) + 1));
  let start = 0;
  for (const [index, word] of words.entries()) {
    if (starts.has(start)) indexes.add(index);
    start += word.length + 1;
  }
  return indexes;
}
