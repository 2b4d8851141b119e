import { addTo } from '../../../../support/collections.js';
import { parseRequestUri, type Url } from '../../grammars/url.js';
import { Boxed, fail, type CelMap } from '../values.js';
import { copiesFirst, overload } from './overload.js';

const URL_TYPE = 'kubernetes.URL';
const PORT = /:(\d*)$/;

function url(text: string): Boxed<string, Url> {
  const parts = parseRequestUri(text) && parseRequestUri(text.replace(/#.*/s, ''));
  return new Boxed(URL_TYPE, text, parts ?? fail('the text is not an absolute URL or path'));
}

function queryOf({ query }: Url): CelMap {
  const values = new Map<string, string[]>();
  for (const [key, value] of new URLSearchParams(query)) addTo(values, key, value);
  return values;
}

const PARTS: Readonly<Record<string, (url: Url) => string>> = {
  getScheme: ({ scheme }) => scheme,
  getHost: ({ host }) => host,
  getHostname: ({ host }) => host.replace(PORT, '').replace(/^\[(.*)\]$/, '$1'),
  getPort: ({ host }) => PORT.exec(host)?.[1] ?? '',
  getEscapedPath: ({ path }) => path.replace(/[^-\w.~!$&'()*+,;=:@/[\]%]+/g, (text) => escape(text)),
};

function escape(text: string): string {
  return Buffer.from(text).toString('hex').toUpperCase().replace(/../g, '%$&');
}

export const URLS = [
  overload(`url(string): ${URL_TYPE}`, url, copiesFirst),
  overload('isURL(string): bool', (text: string) => parseRequestUri(text) !== undefined),
  overload(`.getQuery(${URL_TYPE}): map<string, list<string>>`, ({ detail }: Boxed<string, Url>) => queryOf(detail)),
  ...Object.entries(PARTS).map(([name, read]) =>
    overload(`.${name}(${URL_TYPE}): string`, ({ detail }: Boxed<string, Url>) => read(detail)),
  ),
];
