const HOST_WORD =
  /(?:host(?:name)?|addr(?:ess)?(?:es)?|server|endpoint|url|uri|dsn|broker|seed|peer|upstream|target|contactpoint|fqdn|datasource|replicaof|slaveof)s?(?:list)?$/;
const PORT_WORD = /port(?:number|num|no)?$/;
const OTHER_WORD =
  /(?:user|pass(?:word|wd)?|pwd|secret|token|key|db|database|schema|name|driver|dialect|type|kind|engine|backend|provider|adapter|vendor|client|connection|store|storage|cache|mode|role|image|label|tag|app|component|container|id|group|queue|topic|bucket|prefix|index|profile|env|namespace|exporter|protocol|scheme|dir|path|job)s?$/;

function lettersOf(key: string): string {
  return key.toLowerCase().replace(/[^a-z]/g, '');
}

/** What the name of a variable, flag or setting says of its value. */
export function meaningOfKey(key: string): 'host' | 'other' | 'unknown' {
  const letters = lettersOf(key);
  if (key === '-h' || HOST_WORD.test(letters)) return 'host';
  // A flag of one letter says too little to be worth a doubt.
  return OTHER_WORD.test(letters) || /^-\w$/.test(key) ? 'other' : 'unknown';
}

/** What `DB_HOST` and `DB_PORT` have in common. */
export function hostStem(key: string): string {
  return key === '-h' ? '' : stemOf(key, HOST_WORD);
}

/** As `hostStem`; nothing when the key is not a port's. */
export function portStem(key: string): string | undefined {
  if (key === '-p' || key === '-P') return '';
  return PORT_WORD.test(lettersOf(key)) ? stemOf(key, PORT_WORD) : undefined;
}

function stemOf(key: string, word: RegExp): string {
  const number = /_?\d{1,3}$/.exec(key)?.[0] ?? '';
  const rest = key.slice(0, key.length - number.length).toLowerCase();
  return rest.replace(/[^a-z\d]/g, '').replace(word, '') + number.replace('_', '');
}
