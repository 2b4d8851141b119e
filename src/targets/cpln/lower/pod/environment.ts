import { answerFor } from '../../../../application/answers.js';
import { namesUsedAsCredentials } from '../../../../application/pod/credential-variables.js';
import {
  escapeReferences,
  expand,
  referencesIn,
  replaceWithReferences,
  unescapeReferences,
} from '../../../../application/pod/expansion.js';
import type { MissingValue } from '../../../../application/pod/missing-config.js';
import { readVariables, type Variable } from '../../../../application/pod/variables.js';
import { rootOf, type Field } from '../../../../kubernetes/field.js';
import type * as k8s from '../../../../kubernetes/types.generated.js';
import { keyBy } from '../../../../support/collections.js';
import { credentialSpansOf, isCredential, type Span } from '../../../../support/credentials/index.js';
import { quoted } from '../../../../support/words.js';
import type { Rewrite } from '../hosts/rewrite.js';
import { withPayloadKey } from '../storage/workload-secrets.js';
import { acceptRewrite, type WorkloadScope } from './scope.js';

const MAX_VALUE = 4096;
const ALLOWED_NAME = /^(?!CPLN_|K_(?:SERVICE|CONFIGURATION|REVISION)$)[-._a-zA-Z][-.\w]{0,119}$/;
/** The platform may set these itself, and would then expand a reference that Kubernetes leaves as text. */
const PLATFORM_VARIABLE = /^(?:CPLN_\w*|K_(?:SERVICE|CONFIGURATION|REVISION)|PORT)$/;
/** Starts the names of the variables that carry a credential into an argument, or into another variable. */
export const CREDENTIAL_PREFIX = 'KUBEFERRY_';
/** References may add this many characters to a container, and `GROWTH_FACTOR` times the length of its variables. */
const GROWTH_ALLOWANCE = 65_536;
const GROWTH_FACTOR = 10;

export interface Environment {
  /** As Control Plane is given them. */
  readonly values: Map<string, string>;
  /** Replaces each `$(NAME)` whose value the input shows and is not secret. */
  readonly expandKnown: (text: string) => string;
  /** Like `expandKnown`, but only for variables that the container will not have. The platform expands the others. */
  readonly expandAbsent: (text: string) => string;
  /** Moves parts of a text to a secret, and gives a text that refers to them through new variables. */
  readonly conceal: (text: string, spans: readonly Span[]) => string;
}

interface Scope extends Pick<Environment, 'conceal'> {
  readonly container: Field<k8s.Container>;
  readonly pod: WorkloadScope;
  /** The definition of each name that holds in the end. */
  readonly last: ReadonlyMap<string, Variable>;
  /** The links to Services, which `$(NAME)` can read although the container has no such variables. */
  readonly links: ReadonlyMap<string, string>;
  readonly credentialsIn: (variable: Variable, text: string) => Span[];
}

/** The variables so far, as the next definition sees them. Their texts are in escaped form. */
class Definitions {
  private readonly seen = new Map<string, { variable: Variable; open: string | undefined; credentials?: Span[] }>();
  /** How many more characters references may add. */
  private allowance = GROWTH_ALLOWANCE;

  constructor(private readonly scope: Scope) {}

  add(variable: Variable, text: string): void {
    this.allowance += GROWTH_FACTOR * ('text' in variable ? variable.text : text).length;
    this.seen.set(variable.name, { variable, open: openText(variable, text) });
  }

  get(name: string): Variable | undefined {
    return this.seen.get(name)?.variable;
  }

  /** What to put for a reference; nothing where the platform must expand it, or nothing defines it. */
  textOf(name: string): string | undefined {
    const { last, links, credentialsIn, conceal } = this.scope;
    const definition = this.seen.get(name);
    const asText = `$$(${name})`;
    // Kubernetes leaves a reference to a later variable as it is, while the platform has no order.
    if (!definition) return links.get(name) ?? (last.has(name) || PLATFORM_VARIABLE.test(name) ? asText : undefined);
    const { variable, open } = definition;
    if (open === undefined) return ALLOWED_NAME.test(name) ? undefined : asText;
    definition.credentials ??= credentialsIn(variable, open);
    if (definition.credentials.length === 0) return open;
    return reachesContainer(variable, this.scope) ? undefined : conceal(open, definition.credentials);
  }

  /** Replaces the references that are known, but for those in `keeping`. */
  expand(text: string, keeping?: ReadonlyMap<string, unknown>): string {
    return expand(text, (name) => {
      if (this.allowance < 0 || keeping?.has(name)) return undefined;
      const value = this.textOf(name);
      this.allowance -= value?.length ?? 0;
      if (this.allowance >= 0) return value;
      this.allowance = -Infinity;
      this.scope.container.at('env').report('input-limit', '$(...) references make these variables too large');
      return undefined;
    });
  }
}

export function lowerEnvironment(source: Field<k8s.Container>, pod: WorkloadScope): Environment {
  const { workload, app, shared, secrets } = pod;
  const defined = readVariables(source, pod);
  for (const each of defined.unknown) holdForAbsentKeys(each, pod);
  const { implied, links } = impliedVariablesOf(source, pod);
  const variables = implied.concat(defined.variables);
  const last = keyBy(variables, ({ name }) => name);
  const values = new Map<string, string>();
  const usedAsCredentials = namesUsedAsCredentials(source.value);

  function credentialsIn({ name }: Variable, text: string): Span[] {
    const isWhole = usedAsCredentials.has(name) && isCredential('password', text);
    return isWhole ? [{ start: 0, end: text.length }] : credentialSpansOf(name, text, app.knownSecrets);
  }
  function variableFor(credential: string): string {
    const { key, uri } = secrets.revealCredential(undefined, credential, rootOf(workload.manifest));
    values.set(CREDENTIAL_PREFIX + key, uri);
    return CREDENTIAL_PREFIX + key;
  }
  const conceal: Environment['conceal'] = (text, spans) =>
    replaceWithReferences(text, spans, (name) => last.has(name) || values.has(name), variableFor);
  const scope: Scope = { container: source, pod, last, links, credentialsIn, conceal };

  const rewriteOf = shared.discovery.ofVariables(source.value);
  const definitions = new Definitions(scope);
  for (const variable of variables) {
    if ('text' in variable) checkReferences(variable, definitions, scope);
    const rewrite = rewriteOf(variable.name, sourceTextOf(variable));
    const text = 'text' in variable ? definitions.expand(rewrite.text) : rewrite.text;
    definitions.add(variable, text);
    if (isSet(variable, scope)) values.set(variable.name, lowerValue(variable, text, rewrite, scope));
  }
  return {
    values,
    expandKnown: (text) => definitions.expand(text),
    expandAbsent: (text) => definitions.expand(text, values),
    conceal,
  };
}

function holdForAbsentKeys({ object, place }: MissingValue, { needs }: WorkloadScope): void {
  const { kind } = object;
  needs.holds.push({
    place,
    code: 'missing-reference',
    message: `the keys of this ${kind} are not in the input, so none of its variables is set`,
    remedy: `Add the ${kind} to the input, or list its keys, which "kubectl describe ${kind.toLowerCase()}" shows.`,
    suggestions: [answerFor(object, ['keys'], ['KEY'])],
  });
}

/** The links to Services that the container reads, and the variables of its image that name one, must now be set. */
function impliedVariablesOf(
  source: Field<k8s.Container>,
  pod: WorkloadScope,
): { implied: Variable[]; links: Scope['links'] } {
  const implied: Variable[] = [];
  const links = new Map<string, string>();
  for (const { name, rewrite, isLink, isNeeded } of pod.shared.discovery.impliedVariablesOf(source.value)) {
    const place = source.at(isLink ? 'name' : 'image');
    acceptRewrite(rewrite, place, false, pod);
    if (isLink) links.set(name, rewrite.text);
    if (isNeeded) implied.push({ name, place, text: escapeReferences(rewrite.text) });
  }
  return { implied, links };
}

function sourceTextOf(variable: Variable): string {
  if ('text' in variable) return variable.text;
  return 'entry' in variable && typeof variable.entry.content === 'string' ? variable.entry.content : '';
}

/** A variable's text in escaped form, where it is known and does not come from a Secret. */
function openText(variable: Variable, text: string): string | undefined {
  if ('text' in variable) return text;
  return 'entry' in variable && variable.entry.owner.kind === 'ConfigMap' ? escapeReferences(text) : undefined;
}

function reachesContainer(variable: Variable, { last }: Scope): boolean {
  return last.get(variable.name) === variable && ALLOWED_NAME.test(variable.name);
}

function checkReferences({ text, place }: Variable & { text: string }, earlier: Definitions, scope: Scope): void {
  for (const name of referencesIn(text)) {
    const meant = earlier.get(name);
    if (!meant && scope.last.has(name) && earlier.textOf(name) === `$$(${name})`)
      place.report(
        'later-variable',
        'this refers to a variable that is not defined above it, so that stays as written',
        { detail: name },
      );
    else if (meant && openText(meant, '') === undefined && !reachesContainer(meant, scope))
      place.report('variable-differs', 'this is made from a variable that the container will not have as it is here', {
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
  else if ('entry' in variable && typeof variable.entry.content !== 'string')
    place.report('variable-dropped', `${quoted(name)} is not text, so it is not set`);
  else return true;
  return false;
}

/** What the platform is given: the text itself, or a reference to a secret or to a field of the pod. */
function lowerValue(variable: Variable, text: string, rewrite: Rewrite, scope: Scope): string {
  const { shared, secrets, needs } = scope.pod;
  if ('runtimeField' in variable) return `cpln://reference/${variable.runtimeField}`;
  if ('missing' in variable) return secrets.revealMissing(variable.missing);
  const entry = 'entry' in variable ? variable.entry : undefined;
  const literal = openText(variable, text);
  const credentials = literal === undefined ? [] : scope.credentialsIn(variable, literal);
  if (entry && credentials.length > 0) needs.credentials.push(entry);
  const isShared = entry !== undefined && text === shared.config.contentOf(entry);
  acceptRewrite(rewrite, isShared ? entry.place : variable.place, literal === undefined, scope.pod);
  if (isShared) return secrets.revealVariable(entry);

  if (literal !== undefined && credentials.length > 0) return concealValue(variable, literal, credentials, scope);
  if (literal !== undefined && literal.length <= MAX_VALUE && !literal.startsWith('cpln://')) return literal;

  if (literal !== undefined) reportMove(variable, literal, scope);
  const content = literal === undefined ? text : unescapeReferences(literal);
  return withPayloadKey(
    secrets.revealValue([scope.container.value.name, variable.name], content, variable.place, entry),
  );
}

/** The whole value moves to a secret. If it refers to other variables, which a secret cannot, only its credentials do. */
function concealValue({ name, place }: Variable, literal: string, credentials: Span[], scope: Scope): string {
  const { last, pod } = scope;
  const refers = referencesIn(literal).some((each) => last.has(each) || each.startsWith(CREDENTIAL_PREFIX));
  const value = refers
    ? scope.conceal(literal, credentials)
    : pod.secrets.revealCredential(name, unescapeReferences(literal), rootOf(pod.workload.manifest)).uri;
  if (value !== literal) place.report('adjusted', 'the credential in this value moves to a secret');
  return value;
}

function reportMove({ place }: Variable, literal: string, { last }: Scope): void {
  const reason =
    literal.length > MAX_VALUE ? `it has over ${MAX_VALUE} characters` : 'the platform would read it as a reference';
  const message = `the value moves to a secret, since ${reason}`;
  if (referencesIn(literal).some((name) => last.has(name)))
    place.report('variable-differs', `${message}, and $(...) is not expanded there`, {
      hint: 'Split the value into shorter ones.',
    });
  else place.report('adjusted', message);
}
