export interface Url {
  readonly scheme: string;
  /** With the port. */
  readonly host: string;
  readonly path: string;
  readonly query: string;
}

const PARTS = /^(?:([a-z][a-z\d+.-]*):)?([^?]*)\??(.*)$/is;
const BROKEN_ESCAPE = /%(?![\da-f]{2})/i;
const USER = /^[-\w.:~!$&'()*+,;=%@]*$/;
const HOST = /^(?:[-\w.:~!$&'()*+,;=[\]<>"\u0080-\uffff]|%25|%[89a-f][\da-f])*$/i;
const PORT_IS_NUMBER = /^(?:\[.*\](?::\d*)?|(?!\[)(?:[^:]*|.*:\d*))$/;

function hostOf(authority: string): string | undefined {
  const at = authority.lastIndexOf('@');
  const [user, host] = [authority.slice(0, Math.max(0, at)), authority.slice(at + 1)];
  return USER.test(user) && !BROKEN_ESCAPE.test(user) && HOST.test(host) && PORT_IS_NUMBER.test(host)
    ? host
    : undefined;
}

/** As Go's `url.ParseRequestURI`, which differs from `URL`: it takes an absolute path, and mends nothing. */
export function parseRequestUri(text: string): Url | undefined {
  if (/[^ -~\u0080-\uffff]/.test(text)) return undefined;
  const [, written = '', rest = '', query = ''] = PARTS.exec(text) ?? [];
  const scheme = written.toLowerCase();
  if (!rest.startsWith('/')) return scheme || text === '*' ? { scheme, host: '', path: '', query } : undefined;
  const [, authority = '', path = rest] = (scheme && /^\/\/([^/]*)(.*)$/s.exec(rest)) || [];
  const host = hostOf(authority);
  return host === undefined || BROKEN_ESCAPE.test(path) ? undefined : { scheme, host, path, query };
}
