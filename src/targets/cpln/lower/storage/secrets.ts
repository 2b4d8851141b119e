import { hasValues, type ConfigEntry, type ConfigObject, type Content } from '../../../../application/config.js';
import { rootOf } from '../../../../kubernetes/field.js';
import { holdsCredential } from '../../../../support/credentials/settings.js';
import { setOwn } from '../../../../support/json.js';
import type { SecretContent } from '../../resources.js';
import type { Context } from '../context.js';
import { reportRewrite } from '../hosts/rewrite.js';
import { labellingOf } from '../tags.js';
import type { Traced } from '../traced.js';
import { ConfigSecrets } from './config-secrets.js';
import { entriesIn, fitsDictionary, type NeededSecret } from './needed-secret.js';

/** Binary data cannot be searched for credentials and may be a key store, so only pictures and fonts count as plain. */
const MEDIA_FILE = /\.(?:png|jpe?g|gif|ico|webp|avif|woff2?|ttf|otf)$/i;

interface LoweredSecrets {
  readonly resources: Traced[];
  /** Whether a secret has anything of a Secret, or a credential. The others hold plain configuration. */
  readonly isConfidential: (name: string) => boolean;
}

/**
 * Writes each needed secret once, and then the entries that nothing has asked for, so that none is lost.
 * `credentials` are the entries that some container reads as credentials.
 */
export function lowerSecrets(
  needed: Iterable<NeededSecret>,
  credentials: ReadonlySet<ConfigEntry>,
  config: ConfigSecrets,
  { app }: Context,
): LoweredSecrets {
  const secrets = new Map<string, NeededSecret>();
  const written = new Set<ConfigEntry>();
  function add(secret: NeededSecret): void {
    if (secrets.has(secret.name)) return;
    secrets.set(secret.name, secret);
    for (const entry of entriesIn(secret)) written.add(entry);
  }
  for (const secret of needed) add(secret);
  for (const object of app.config.all()) if (hasValues(object)) secretsForRest(object, written, config).forEach(add);
  for (const entry of written) {
    const rewrite = config.rewriteOf(entry);
    if (rewrite) reportRewrite(rewrite, entry.place, entry.owner.kind === 'Secret');
  }

  const isSensitive = (entry: ConfigEntry): boolean =>
    entry.owner.kind === 'Secret' ||
    credentials.has(entry) ||
    (typeof entry.content === 'string'
      ? holdsCredential(entry.key, entry.content, app.knownSecrets)
      : !MEDIA_FILE.test(entry.key));
  return {
    resources: [...secrets.values()].map((secret) => resourceOf(secret, config)),
    isConfidential(name) {
      const secret = secrets.get(name);
      return !secret || secret.form === 'credentials' || sourcesOf(secret).some(isSensitive);
    },
  };
}

function sourcesOf(secret: NeededSecret): readonly ConfigEntry[] {
  if ('object' in secret) return [...secret.object.entries.values()];
  return secret.copyOf ? [secret.copyOf] : secret.entries;
}

/** The secrets that hold what is still unwritten of an object. */
function secretsForRest(
  object: ConfigObject,
  written: ReadonlySet<ConfigEntry>,
  config: ConfigSecrets,
): NeededSecret[] {
  if (object.entries.size === 0) return [config.dictionaryOf(object)];
  const unwritten = [...object.entries.values()].filter((entry) => !written.has(entry));
  if (unwritten.length === 0) return [];
  const login = unwritten.length === object.entries.size ? config.registryLoginOf(object) : undefined;
  const rest = login ? unwritten.filter((entry) => !entriesIn(login).includes(entry)) : unwritten;
  return [
    ...(login ? [login] : []),
    ...(rest.some(fitsDictionary) ? [config.dictionaryOf(object)] : []),
    ...rest.filter((entry) => !fitsDictionary(entry)).map((entry) => config.valueOf(entry)),
  ];
}

function resourceOf(secret: NeededSecret, config: ConfigSecrets): Traced {
  const { name } = secret;
  if (!('object' in secret))
    return { resource: { kind: 'secret', name, ...dataOf(secret, config) }, origin: secret.origin };
  const { manifest } = secret.object;
  return {
    resource: { kind: 'secret', name, ...labellingOf(manifest), ...dataOf(secret, config) },
    origin: manifest && rootOf(manifest),
  };
}

function dataOf(secret: NeededSecret, config: ConfigSecrets): SecretContent {
  switch (secret.form) {
    case 'object':
      return dictionary(entriesIn(secret).map((entry) => [entry.key, String(config.contentOf(entry))]));
    case 'folder':
      return dictionary(secret.files);
    case 'credentials':
      return dictionary(secret.values);
    case 'value':
      return singleValue(secret.content);
    case 'registry-login':
      return { type: 'docker', data: secret.json };
    case 'certificate':
      return { type: 'tls', data: { cert: String(secret.cert.content), key: String(secret.key.content) } };
  }
}

function singleValue(content: Content): SecretContent {
  // An opaque secret cannot be empty, but a value in a dictionary can.
  if (content.length === 0) return dictionary([['payload', '']]);
  if (typeof content === 'string') return { type: 'opaque', data: { payload: content, encoding: 'plain' } };
  return { type: 'opaque', data: { payload: content.toString('base64'), encoding: 'base64' } };
}

function dictionary(pairs: Iterable<readonly [string, string]>): SecretContent {
  const data: Record<string, string> = {};
  for (const [key, value] of pairs) setOwn(data, key, value);
  return { type: 'dictionary', data };
}
