export interface ServiceLookup {
  /** Where short names are looked up. */
  readonly namespace: string;
  readonly isService: (namespace: string, name: string) => boolean;
}

/** Text with the shape of a Service's host name. `start` and `end` span all of it, without a port. */
export interface ServiceName {
  readonly start: number;
  readonly end: number;
  readonly service: string;
  readonly namespace: string;
  /** The label of one replica, as `db-0` in `db-0.db`. Empty when the text puts it together at run time. */
  readonly pod?: string;
  /** `short` does not spell the namespace out, `namespaced` does, and `full` goes on with `.svc`. */
  readonly form: 'short' | 'namespaced' | 'full';
  /** It can be nothing but a name in the cluster: it has `.svc`, or a variable for its namespace. */
  readonly isQualified: boolean;
}

/** It starts with no dash, so that `${HOST:-db}` gives `db`. */
const WORD = /\w[\w-]*(?:\.\w[\w-]*){0,12}/g;
const CLUSTER_DOMAIN = String.raw`\.svc(?:\.cluster\.local|(?:\.[\w-]+){1,6}\.local|\.cluster)?`;
const FULL_NAME = new RegExp(String.raw`^(?:([^.]+)\.)?([-a-z\d]+)\.([-a-z\d]+)${CLUSTER_DOMAIN}$`);
const VARIABLE = String.raw`(?:\$\([^)\n]{1,100}\)|\$\{[^}\n]{1,100}\}|\$\w+|\{\{[^}\n]{1,100}\}\}|%s)`;

// These look around one position.
const VARIABLE_BEFORE = /(?<=[$%]|[)}]-?)/y;
const VARIABLE_AFTER = new RegExp(String.raw`\.?${VARIABLE}`, 'y');
const NAMESPACE_AFTER = new RegExp(String.raw`\.(${VARIABLE})(\.svc\.${VARIABLE}|${CLUSTER_DOMAIN}\b)?`, 'y');
const DOMAIN_AFTER = new RegExp(String.raw`(?<=\.svc)\.${VARIABLE}`, 'y');
const NAMESPACE_VARIABLE = /namespace|(?:\b|_)ns\b/i;

export function matchAt(stickyPattern: RegExp, text: string, position: number): RegExpExecArray | null {
  stickyPattern.lastIndex = position;
  return stickyPattern.exec(text);
}

/** The words of a text that could name a Service, whatever stands around them. */
export function serviceNamesIn(text: string, lookup: ServiceLookup): ServiceName[] {
  const names: ServiceName[] = [];
  WORD.lastIndex = 0;
  for (let match = WORD.exec(text); match; match = WORD.exec(text)) {
    const word = match[0];
    const dot = word.indexOf('.');
    if (dot < 0 && !lookup.isService(lookup.namespace, word)) continue;
    if (matchAt(VARIABLE_BEFORE, text, match.index)) {
      // The first label belongs to the variable, as in `db-$i.db` or `${NAME}-0.db`.
      if (dot >= 0) WORD.lastIndex = match.index + dot;
      continue;
    }
    const name = readName(word, match.index, text, lookup);
    if (!name) continue;
    names.push(name);
    WORD.lastIndex = name.end;
  }
  return names;
}

function readName(word: string, start: number, text: string, lookup: ServiceLookup): ServiceName | undefined {
  const end = start + word.length;
  const computedPod = text[start - 1] === '.' ? '' : undefined;
  const [, pod = computedPod, service, namespace] = (word.includes('.svc') && FULL_NAME.exec(word)) || [];
  if (service && namespace) {
    const domain = matchAt(DOMAIN_AFTER, text, end)?.[0] ?? '';
    return { start, end: end + domain.length, service, namespace, pod, form: 'full', isQualified: true };
  }

  const parts = readLabels(word, lookup);
  if (!parts) return undefined;
  const name = Object.assign({ start, end, pod: computedPod, isQualified: false }, parts);
  if (!matchAt(VARIABLE_AFTER, text, end)) return name;
  // A script can know only one namespace: that of its own pod.
  const [tail = '', variable = '', domain] = matchAt(NAMESPACE_AFTER, text, end) ?? [];
  const isOwnNamespace = name.form === 'short' && (domain !== undefined || NAMESPACE_VARIABLE.test(variable));
  return isOwnNamespace ? { ...name, end: end + tail.length, isQualified: true } : undefined;
}

/** `db`, `db.shop`, `db-0.db` or `db-0.db.shop`, of a Service that exists. */
function readLabels(
  word: string,
  { namespace, isService }: ServiceLookup,
): Pick<ServiceName, 'service' | 'namespace' | 'pod' | 'form'> | undefined {
  if (!word.includes('.')) return { service: word, namespace, form: 'short' };
  const [first = '', second = '', third, more] = word.split('.', 4);
  if (third === undefined && isService(second, first)) return { service: first, namespace: second, form: 'namespaced' };
  if (more !== undefined || !/-\d+$/.test(first) || !isService(third ?? namespace, second)) return undefined;
  return { pod: first, service: second, namespace: third ?? namespace, form: third ? 'namespaced' : 'short' };
}

/** Whether text has a name in the cluster, be it only the end of one, as in `${SERVICE}.${NAMESPACE}.svc`. */
export function hasClusterName(text: string): boolean {
  return text.includes('.svc') && /(?:[)}]|[$.%][\w-]+)\.svc(?![\w-])/.test(text);
}
