import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { quoted } from '../../../../support/words.js';
import type { Application, Workload } from '../../model.js';
import { recordCalls, reportRewrite, type Rewrite } from '../network/discovery.js';
import { contentOf, type Entry } from '../storage/config-object.js';
import { escapeReferences, expand, referencesIn, unescapeReferences } from './expansion.js';
import { readVariables, type Variable } from './variables.js';

const MAX_VALUE = 4096;
const ALLOWED_NAME = /^(?!CPLN_|K_(?:SERVICE|CONFIGURATION|REVISION)$)[-._a-zA-Z][-.\w]{0,119}$/;

export interface Environment {
  /** As Control Plane is given them. */
  readonly values: ReadonlyMap<string, string>;
  /** Puts in the values that the input fixes and that are not secret, as they were before any host was rewritten. */
  readonly expandKnown: (text: string) => string;
}

export function convertEnvironment(container: Field<k8s.Container>, workload: Workload, app: Application): Environment {
  const variables = readVariables(container, workload, app);
  const known = new Map<string, string | undefined>();
  const expandKnown = (text: string): string =>
    expand(text, (name) => (known.has(name) ? known.get(name) : serviceLink(name, workload, app)));

  const settings = variables.map((variable) => {
    const text = 'text' in variable ? expandKnown(variable.text) : 'entry' in variable ? textOf(variable.entry) : '';
    known.set(variable.name, openText(variable, text));
    return { key: variable.name, text };
  });
  const rewrites = app.discovery.rewrite(settings, workload.manifest.namespace);

  const values = new Map<string, string>();
  const last = new Map(variables.map((variable) => [variable.name, variable]));
  const earlier = new Map<string, string | undefined>();
  // Kubernetes leaves a reference to a later variable as it is, while the platform has no order.
  const inline = (name: string): string | undefined =>
    earlier.has(name) ? earlier.get(name) : last.has(name) ? `$$(${name})` : undefined;

  variables.forEach((variable, index) => {
    const { name, place } = variable;
    const rewrite = rewrites[index] as Rewrite;
    const isRewritten = rewrite.text !== settings[index]?.text;
    let text = rewrite.text;
    if (!isRewritten && 'text' in variable) text = expand(variable.text, inline);
    if (!isRewritten && 'entry' in variable && variable.entry.rewrite) text = variable.entry.rewrite.text;
    earlier.set(name, openText(variable, text));

    if (last.get(name) !== variable) place.report('no-effect', `a later definition replaces ${quoted(name)}`);
    else if (!ALLOWED_NAME.test(name))
      place.report('variable-dropped', `Control Plane does not allow the name ${quoted(name)}, so it is not set`);
    else if ('entry' in variable && !variable.entry.rewrite)
      place.report('variable-dropped', `${quoted(name)} is not text, so it is not set`);
    else values.set(name, valueOf(variable, text, rewrite));
  });

  function valueOf(variable: Variable, text: string, rewrite: Rewrite): string {
    if ('uri' in variable) return variable.uri;
    const { writer } = app.config;
    if ('entry' in variable && text === contentOf(variable.entry)) return writer.variableUri(variable.entry, workload);

    const isSecret = 'entry' in variable && variable.entry.owner.kind === 'Secret';
    reportRewrite(rewrite, variable.place, isSecret);
    recordCalls(rewrite, workload);
    const literal = openText(variable, text);
    if (literal !== undefined && literal.length <= MAX_VALUE && !literal.startsWith('cpln://')) return literal;

    if (literal !== undefined) reportMove(variable, literal, last);
    const nameParts = [
      app.settings.prefixOf(workload.manifest.namespace) + workload.name,
      container.value.name,
      variable.name,
    ];
    return writer.valueUri(
      nameParts,
      literal === undefined ? text : unescapeReferences(literal),
      variable.place,
      workload,
    );
  }

  return { values, expandKnown };
}

function textOf({ original }: Entry): string {
  return typeof original === 'string' ? original : '';
}

/** A variable's text in escaped form, where it is known and may be written into a workload. */
function openText(variable: Variable, text: string): string | undefined {
  if ('text' in variable) return text;
  return 'entry' in variable && variable.entry.owner.kind === 'ConfigMap' ? escapeReferences(text) : undefined;
}

function reportMove({ place }: Variable, literal: string, variables: ReadonlyMap<string, Variable>): void {
  const reason =
    literal.length > MAX_VALUE ? `it has over ${MAX_VALUE} characters` : 'the platform would read it as a reference';
  if (referencesIn(literal).some((name) => variables.has(name)))
    place.report(
      'behaviour-differs',
      `the value moves to a secret, since ${reason}, and $(...) is not expanded there`,
      { hint: 'Split the value into shorter ones.' },
    );
  else place.report('adjusted', `the value moves to a secret, since ${reason}`);
}

/** The variables that Kubernetes gives each pod for the Services of its namespace. */
function serviceLink(
  variable: string,
  { manifest: { namespace } }: Workload,
  { discovery }: Application,
): string | undefined {
  const [, upperName, part] = /^(\w+)_SERVICE_(HOST|PORT)$/.exec(variable) ?? [];
  const service =
    upperName === undefined ? undefined : discovery.find(namespace, upperName.toLowerCase().replaceAll('_', '-'));
  if (!service) return undefined;
  return part === 'HOST'
    ? `${service.manifest.name}.${namespace}.svc`
    : service.spec.value?.ports?.[0]?.port.toString();
}
