import fc from 'fast-check';

const PIECES = [
  ...['{{', '}}', '{', '}', '{{-', '{{/*', '*/}}', '{{ .Release.Name }}', '`', '<no value>', '<no', '%s', '%!', 'QzZ'],
  ...['\n', '\n', '\n\n', '\r\n', '\r', '\t', ' ', '  ', '\n---\n', '---', '\n...\n', '\n  ', '# ', ' #', ': ', '- '],
  ...['"', "'", '\\', '\\n', '|', '>', '&a', '*a', '!x', '@', '[', ']', ',', '?', '<<', '=', '~', '$(A)', '$&'],
  ...['yes', 'No', 'null', 'true', '0644', '1e3', '1.10', '0x1F', '1_000', '1:30', '2024-01-15', '.inf', '1000000'],
  ...[
    '\0',
    '\x07',
    '\x1b',
    '\x7f',
    '\x85',
    '\xa0',
    '\u2028',
    '\u3000',
    '\ufeff',
    '\ufffd',
    '\uffff',
    'é',
    '日本',
    '🚢',
  ],
  ...['word', 'a long line of several words that a writer of YAML may want to fold at some point', '__proto__'],
  ...[' http://db.shop.svc:80/', ' http://db:80/', 'shop'],
];

/** Text made of what YAML, Go templates and Helm each treat specially. */
export const hostileText = fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join(''));

/** Keys that a ConfigMap or a variable may have. */
export const awkwardKey = fc.constantFrom(
  ...['A', 'a', 'DB_HOST', 'db-host', 'db.host', '.env', '1', '010', '1e3', 'on', 'null', 'y', '_', '-', 'Table'],
  ...['__proto__', 'constructor', 'nil', 'range', 'end'],
);

/** A mapping that may have `__proto__` as a key. */
export function mapOf(key, value, maxLength = 4) {
  return fc.array(fc.tuple(key, value), { maxLength }).map((entries) => Object.fromEntries(entries));
}
