import type { Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { quoted } from '../../../../support/words.js';
import type { Application, Workload } from '../../model.js';
import { recordCalls, reportRewrite, type Rewrite } from '../network/discovery.js';
import { contentOf } from '../storage/config-object.js';
import { escapeReferences, expand, referencesIn, unescapeReferences } from './expansion.js';
import { serviceLinkOf, serviceLinksIn } from './service-links.js';
import { readVariables, type Variable } from './variables.js';

const MAX_VALUE = 4096;
const ALLOWED_NAME = /^(?!CPLN_|K_(?:SERVICE|CONFIGURATION|REVISION)$)[-._a-zA-Z][-.\w]{0,119}$/;

export interface Environment {
  /** As Control Plane is given them. */
  readonly values: ReadonlyMap<string, string>;
  /** Puts in the values that the input fixes and that are not secret, as they were before any host was rewritten. */
  readonly expandKnown: (text: string) => string;
  /** Puts in only those that the container will not have, and that the platform therefore cannot. */
  readonly expandAbsent: (text: string) => string;
}

export const NO_VARIABLES: Environment = { values: new Map(), expandKnown: String, expandAbsent: String };

interface Scope {
  readonly container: k8s.Container;
  readonly workload: Workload;
  readonly app: Application;
  /** The definition of each name that holds in the end. */
  readonly last: ReadonlyMap<string, Variable>;
}

/** The variables so far, as the next definition sees them. Their texts are in escaped form. */
class Definitions {
  private readonly seen = new Map<string, { variable: Variable; open: string | undefined }>();

  constructor(private readonly scope: Scope) {}

  add(variable: Variable, text: string): void {
    this.seen.set(variable.name, { variable, open: openText(variable, text) });
  }

  get(name: string): Variable | undefined {
    return this.seen.get(name)?.variable;
  }

  /** What to put for a reference; nothing where the platform must expand it, or nothing defines it. */
  readonly textOf = (name: string): string | undefined => {
    const { last, workload, app } = this.scope;
    if (this.seen.has(name)) return this.seen.get(name)?.open;
    // Kubernetes leaves a reference to a later variable as it is, while the platform has no order.
    return serviceLinkOf(name, workload, app) ?? (last.has(name) ? `$$(${name})` : undefined);
  };
}

export function convertEnvironment(source: Field<k8s.Container>, workload: Workload, app: Application): Environment {
  const variables = [...serviceLinksIn(source, workload, app), ...readVariables(source, workload, app)];
  const last = new Map(variables.map((variable) => [variable.name, variable]));
  const scope = { container: source.value, workload, app, last };

  // Hosts are looked for in the values as Kubernetes gives them, since one may be put together from several.
  const original = new Definitions(scope);
  const settings = variables.map((variable) => {
    if ('text' in variable) checkReferences(variable, original, scope);
    const text = 'text' in variable ? expand(variable.text, original.textOf) : originalTextOf(variable);
    original.add(variable, text);
    return { key: variable.name, text };
  });
  const rewrites = app.discovery.rewrite(settings, workload.manifest.namespace);

  const rewritten = new Definitions(scope);
  const values = new Map<string, string>();
  variables.forEach((variable, index) => {
    const rewrite = rewrites[index] as Rewrite;
    const text = rewrite.text === settings[index]?.text ? finalTextOf(variable, rewritten) : rewrite.text;
    rewritten.add(variable, text);
    if (isSet(variable, scope)) values.set(variable.name, valueOf(variable, text, rewrite, scope));
  });
  return {
    values,
    expandKnown: (text) => expand(text, original.textOf),
    expandAbsent: (text) => expand(text, (name) => (values.has(name) ? undefined : rewritten.textOf(name))),
  };
}

function originalTextOf(variable: Variable): string {
  return 'entry' in variable && typeof variable.entry.original === 'string' ? variable.entry.original : '';
}

/** For a variable that has no host of its own, though what it is made from may have. */
function finalTextOf(variable: Variable, definitions: Definitions): string {
  if ('text' in variable) return expand(variable.text, definitions.textOf);
  return 'entry' in variable ? (variable.entry.rewrite?.text ?? originalTextOf(variable)) : '';
}

/** A variable's text in escaped form, where it is known and may be written into a workload. */
function openText(variable: Variable, text: string): string | undefined {
  if ('text' in variable) return text;
  return 'entry' in variable && variable.entry.owner.kind === 'ConfigMap' ? escapeReferences(text) : undefined;
}

function checkReferences({ text, place }: Variable & { text: string }, earlier: Definitions, { last }: Scope): void {
  for (const name of referencesIn(text)) {
    const meant = earlier.get(name);
    const put = earlier.textOf(name);
    if (!meant && put === `$$(${name})`)
      place.report(
        'later-variable',
        'this refers to a variable that is not defined above it, so that stays as written',
        {
          detail: name,
        },
      );
    else if (meant && put === undefined && (last.get(name) !== meant || !ALLOWED_NAME.test(name)))
      place.report('behaviour-differs', 'this is made from a variable that the container will not have as it is here', {
        detail: name,
        hint: 'Give that variable a name that nothing else has, and that Control Plane allows.',
      });
  }
}

/** Whether a definition reaches the container. One that does not is reported. */
function isSet(variable: Variable, { last }: Scope): boolean {
  const { name, place } = variable;
  if (last.get(name) !== variable) place.report('no-effect', `a later definition replaces ${quoted(name)}`);
  else if (!ALLOWED_NAME.test(name))
    place.report('variable-dropped', `Control Plane does not allow the name ${quoted(name)}, so it is not set`);
  else if ('entry' in variable && typeof variable.entry.original !== 'string')
    place.report('variable-dropped', `${quoted(name)} is not text, so it is not set`);
  else return true;
  return false;
}

function valueOf(variable: Variable, text: string, rewrite: Rewrite, scope: Scope): string {
  if ('uri' in variable) return variable.uri;
  const { container, workload, app } = scope;
  const { writer } = app.config;
  if ('entry' in variable && text === contentOf(variable.entry)) return writer.variableUri(variable.entry, workload);

  const literal = openText(variable, text);
  reportRewrite(rewrite, variable.place, literal === undefined);
  recordCalls(rewrite, workload);
  if (literal !== undefined && literal.length <= MAX_VALUE && !literal.startsWith('cpln://')) return literal;

  if (literal !== undefined) reportMove(variable, literal, scope);
  const nameParts = [app.settings.prefixOf(workload.manifest.namespace) + workload.name, container.name, variable.name];
  return writer.valueUri(
    nameParts,
    literal === undefined ? text : unescapeReferences(literal),
    variable.place,
    workload,
  );
}

function reportMove({ place }: Variable, literal: string, { last }: Scope): void {
  const reason =
    literal.length > MAX_VALUE ? `it has over ${MAX_VALUE} characters` : 'the platform would read it as a reference';
  const message = `the value moves to a secret, since ${reason}`;
  if (referencesIn(literal).some((name) => last.has(name)))
    place.report('behaviour-differs', `${message}, and $(...) is not expanded there`, {
      hint: 'Split the value into shorter ones.',
    });
  else place.report('adjusted', message);
}
