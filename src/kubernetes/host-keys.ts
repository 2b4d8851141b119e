const HOST_WORD =
  /(?:(?:host(?:name)?|addr(?:ess)?(?:es)?|server|endpoint|url|uri|dsn|broker|seed|peer|upstream|contactpoint|fqdn|replicaof|slaveof)s?|targets|nodes|members)(?:list)?$/;
/** These end like the key of a host, but as often name a kind of software, or something within a server. */
const WEAK_HOST_KEY = /(?:^|[^a-z])(?:v|g|virtual.?)host$|(?:web|app).?server$|message.?broker$/i;
/** `DB_HOST_PRIMARY`, `HOST_DB`. */
const INNER_HOST_WORD = /(?:^|[^a-z])(?:hosts?|hostname|addr)[^a-z]/i;
/** Flags and commands that take a host, and the key of one in .NET's connection strings. */
const HOST_KEY = /^(?:-h|-H|nslookup|ping|dig|wget|telnet|Data Source|data source)$/;
const PORT_WORD = /port(?:number|num|no)?$/;
/** What a server is for. Without a word for a host beside it, its value is the kind of software. */
const PURPOSE_WORD = /(?:db|database|datasource|backend|store|storage|cache|queue|app)s?$/;
const OTHER_WORD =
  /(?:user|pass(?:word|wd)?|pwd|secret|token|key|schema|name|driver|dialect|type|kind|engine|provider|adapter|vendor|client|connection|mode|role|image|label|tag|component|container|id|group|topic|bucket|prefix|index|profile|env|namespace|exporter|protocol|scheme|dir|path|job|account)s?$/;

function lettersOf(key: string): string {
  return key.toLowerCase().replace(/[^a-z]/g, '');
}

/** What the name of a variable, flag or setting says of its value. */
export function meaningOfKey(key: string): 'host' | 'other' | 'unknown' {
  const letters = lettersOf(key);
  if (WEAK_HOST_KEY.test(key)) return 'unknown';
  if (HOST_KEY.test(key) || HOST_WORD.test(letters)) return 'host';
  // A flag of one letter says too little to be worth a doubt.
  if (OTHER_WORD.test(letters) || /^-\w$/.test(key)) return 'other';
  if (INNER_HOST_WORD.test(key)) return 'host';
  return PURPOSE_WORD.test(letters) ? 'other' : 'unknown';
}

/** What `DB_HOST` and `DB_PORT` have in common. */
export function hostStem(key: string): string {
  return /^-h$/i.test(key) ? '' : stemOf(key, HOST_WORD, INNER_HOST_WORD);
}

const INNER_PORT_WORD = /(?:^|[^a-z])port[^a-z]/i;

/** As `hostStem`; nothing when the key is not a port's. */
export function portStem(key: string): string | undefined {
  if (/^-p$/i.test(key)) return '';
  const isPort = PORT_WORD.test(lettersOf(key)) || INNER_PORT_WORD.test(key);
  return isPort ? stemOf(key, PORT_WORD, INNER_PORT_WORD) : undefined;
}

function stemOf(key: string, lastWord: RegExp, innerWord: RegExp): string {
  const number = /\d{1,3}$/.exec(key)?.[0] ?? '';
  const rest = key.slice(0, key.length - number.length);
  const squeeze = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');
  const stem = lastWord.test(squeeze(rest))
    ? squeeze(rest).replace(lastWord, '')
    : squeeze(rest.replace(innerWord, ''));
  return stem + number;
}
