/** ConfigMaps and Secrets. No check here may show a value. */
import type { Field } from '../../kubernetes/field.js';
import type { ConfigMap, Secret } from '../../kubernetes/types.generated.js';
import { isObject, own } from '../../support/json.js';
import { quoted } from '../../support/words.js';
import { everyKey, requiredWhen } from './checks.js';
import { dataKey } from './formats.js';

type Data = Readonly<Record<string, string>> | undefined;

const MAX_BYTES = 1024 * 1024;

export function checkConfigMap(configMap: Field<ConfigMap>): void {
  const { data, binaryData } = configMap.value;
  everyKey(configMap, 'data', dataKey);
  everyKey(configMap, 'binaryData', (key) =>
    own(data, key) === undefined ? dataKey(key) : 'must not also be in data',
  );
  checkSize(configMap, data, binaryData);
}

export function checkSecret(secret: Field<Secret>): void {
  const { data, stringData } = secret.value;
  everyKey(secret, 'data', dataKey);
  everyKey(secret, 'stringData', dataKey);
  checkSize(secret, stringData, data);
  checkSecretType(secret);
}

/** Where a key is in both, the plain text replaces the encoded one. */
function checkSize(object: Field<unknown>, plain: Data, encoded: Data): void {
  let bytes = 0;
  for (const key in plain) bytes += Buffer.byteLength(plain[key] ?? '');
  for (const key in encoded) {
    if (own(plain, key) === undefined) bytes += Buffer.byteLength(encoded[key]?.replace(/[\r\n]/g, '') ?? '', 'base64');
  }
  if (bytes > MAX_BYTES)
    object.report('invalid-value', `the values must hold at most 1 MiB in all, not ${bytes} bytes`);
}

function checkSecretType(secret: Field<Secret>): void {
  const { type } = secret.value;
  const need = (key: string, words = `the key ${quoted(key)}`): void => {
    const entry = entryOf(secret, key);
    if (entry.value === undefined) entry.report('required-value', `a Secret of type ${type} needs ${words}`);
  };
  switch (type) {
    case 'kubernetes.io/service-account-token':
      return requiredWhen(
        secret.at('metadata').at('annotations'),
        'kubernetes.io/service-account.name',
        `in a Secret of type ${type}`,
      );
    case 'kubernetes.io/dockercfg':
    case 'kubernetes.io/dockerconfigjson': {
      const key = type.replace('kubernetes.io/', '.');
      need(key);
      return checkJsonObject(entryOf(secret, key));
    }
    case 'kubernetes.io/basic-auth':
      return entryOf(secret, 'password').isSet() ? undefined : need('username', 'the key "username" or "password"');
    case 'kubernetes.io/ssh-auth': {
      const entry = entryOf(secret, 'ssh-privatekey');
      return entry.value === ''
        ? entry.report('required-value', '"ssh-privatekey" must not be empty')
        : need('ssh-privatekey');
    }
    case 'kubernetes.io/tls':
      need('tls.crt');
      return need('tls.key');
  }
}

function entryOf(secret: Field<Secret>, key: string): Field<string | undefined> {
  const plain = secret.at('stringData').entry(key);
  return plain.value !== undefined || !secret.value.data ? plain : secret.at('data').entry(key);
}

function checkJsonObject(entry: Field<string | undefined>): void {
  if (entry.value === undefined) return;
  const text = entry.parent?.key === 'data' ? Buffer.from(entry.value, 'base64').toString() : entry.value;
  if (!isJsonObject(text)) entry.report('invalid-value', `the value of "${entry.key}" must be a JSON object`);
}

function isJsonObject(text: string): boolean {
  try {
    const value: unknown = JSON.parse(text);
    return value === null || isObject(value);
  } catch {
    return false;
  }
}
