import { memoize } from '../memoize.js';

/** Every name that tells of a credential has one of these in it, so most names are ruled out by one search. */
export const NAME_STEM =
  /pass|pw|secret|token|key|cred|auth|salt|pepper|psk|cookie|mnemonic|bearer|otp|snmp|_(?:pat|pin|sas)\b/i;

const WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g;

/** A word that names a credential. It may be run together with others, as in `PGPASSWORD`, but `BYPASS` is none. */
const CREDENTIAL_WORD =
  /(?:passwords?|passwd|passphrase|passcode|secret|token|(?:api|access|secret|priv(?:ate)?|master|license|signing|encryption|auth|preshared)key|pwd|(?<!by|com|sur|tres|over|under|multi|single)pass)$|^(?:(?:db|root|admin|user|store|key|smtp|ssh|bind)?pw|psk|mnemonic|masterauth)$/;
/** A word that names a credential about as often as something else: `STRIPE_KEY`, but `auth: basic`. */
const HINTING_WORD =
  /^(?:keys?|secrets|tokens|credentials?|creds|auth|authorization|salt|pepper|(?:app|user)key|bearer|pat|pin|sas)$/;

/** Names from fields with words of their own: Erlang's cookie, the seed of one-time passwords and SNMP's community. */
const SPECIAL_NAME =
  /(?:(?:erlang|cluster|node|release)[-_.]?cookie|otp[-_.]?seed|snmp.{0,20}community(?:[-_.]?string)?)$/i;

const words = (text: string): ReadonlySet<string> => new Set(text.trim().split(/\s+/));

/** After the word for a credential, these make the name one of a setting about a credential: `PASSWORD_FILE`, `TOKEN_TTL`. */
const SETTING_WORDS = words(`
  file files filename path dir directory folder location mount volume url uri endpoint host hostname port server address
  name names namespace ref id ids arn label labels annotation selector prefix suffix header field param parameter
  attribute claim env var variable user username email ttl expiry expiration expire expires lifetime lifespan validity
  age duration timeout interval period seconds minutes hours days ms length size limit count min max cost rounds
  enabled enable disabled disable required type kind mode method format policy algorithm alg encoder encoding
  encryption scheme strategy provider backend driver store storage source engine manager class issuer audience scope
  rotation reset cache check command cmd stdin prompt pattern regex version authentication login auth template`);

/** Before the word for a credential, these do the same: `existingSecret`, `proxy_pass`, `ALLOW_EMPTY_PASSWORD`. */
const NOT_BEFORE = words('existing pull tls proxy fastcgi uwsgi scgi grpc memcached empty max min num use no ask');

/** Keys that open nothing: `PUBLIC_KEY`, `topologyKey`. */
const PLAIN_KEYS = words(`
  public pub site publishable partition sort primary foreign hash range shard routing cache topology label labels
  annotation taint toleration selector index group message time log tag record map config object idempotency password`);

/** How sure a name makes it that its value is a credential. */
type Certainty = 'sure' | 'likely' | 'no';

/** `db-password` is sure. `STRIPE_KEY` and `TOKEN_GITHUB` are only likely, so their values must look like credentials too. */
export const certaintyOf = memoize((name: string): Certainty => {
  if (!NAME_STEM.test(name) || name === 'PWD' || name.startsWith('checksum/')) return 'no';
  if (SPECIAL_NAME.test(name)) return 'sure';
  // In `PASSWORD_FOR_USER`, only the words before `for` say what the value is.
  const parts = wordsOf(name.replace(/[-_.]for[-_.].*/i, ''));
  const last = parts.length - 1;
  const index = parts.findLastIndex((part) => CREDENTIAL_WORD.test(part) || HINTING_WORD.test(part));
  const [before = '', word] = [parts[index - 1], parts[index]];
  if (word === undefined || parts.slice(index + 1).some((part) => SETTING_WORDS.has(part))) return 'no';
  if (word.startsWith('key') && HINTING_WORD.test(word)) {
    if (before === '' || PLAIN_KEYS.has(before)) return 'no';
    return index === last && CREDENTIAL_WORD.test(before + word) ? 'sure' : 'likely';
  }
  // `proxy_pass` is a directive of nginx, but `PROXY_PASS` and `TLS_PASSWORD` are passwords.
  if (NOT_BEFORE.has(before) && !word.includes('passw') && !(before === 'proxy' && name.endsWith('PASS'))) return 'no';
  if (CREDENTIAL_WORD.test(word)) return index === last ? 'sure' : 'likely';
  return index === last ? 'likely' : 'no';
});

const PLAIN_LAST_WORDS = words(
  'db database dbname schema region zone bucket domain realm tenant project account queue',
);

/** Whether a name says that its value is something other than a credential, as `DB_HOST` and `username` do. */
export function namesPlainValue(name: string): boolean {
  const last = wordsOf(name).at(-1) ?? '';
  return SETTING_WORDS.has(last) || PLAIN_LAST_WORDS.has(last);
}

/** Whether a name may stand for a Secret object and not its content, as `WEBHOOK_SECRET` may. */
export function mayNameObject(name: string): boolean {
  return /(?:secrets?|credentials?|creds|auth)$/i.test(name);
}

function wordsOf(name: string): string[] {
  return (name.match(WORD) ?? []).map((word) => word.toLowerCase());
}
