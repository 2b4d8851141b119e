// The platform sets PORT to a container's first port, which Kubernetes does not. A program that reads PORT may then
// listen on another port than before.
import { answerFor } from '../../../../application/answers.js';
import { targetPortOf } from '../../../../application/services.js';
import { gather } from '../../../../support/collections.js';
import type { Port, Ports } from '../ports.js';
import type { Draft } from './draft.js';
import type { WorkloadScope } from './scope.js';

/** Names of ports beside the application's own: `metrics`, `http-admin`, `grpc`. */
const SIDE_PORT = /metric|prom|admin|manage|health|debug|pprof|jmx|status|grpc|gossip|peer|https|tls|ssl/;
const MAIN_PORT = /(?:^|-)(?:http|web|www|app|api|server)(?:-|$)/;
/** A default for the variable: `${PORT:-3000}`, `process.env.PORT || 3000` or `os.getenv("PORT", "3000")`. */
const PORT_WITH_DEFAULT = /(?:\$\{|env\.|["'])PORT["'\])]{0,2} ?(?::-|\|\||\?\?|, ?|or )\s?["']?(\d{2,5})\b/;

/** The port at which a program that reads PORT should listen, where the container has several. */
export function mainPortOf(draft: Draft, ports: Ports, { workload }: WorkloadScope): Port | undefined {
  if (ports.size < 2) return undefined;
  const container = draft.source.value;
  const own = [...ports.values()].filter((port) => port.container === container);
  if (own.length < 2) return undefined;
  const written = defaultPortOf(draft);
  const servicePorts = workload.services.flatMap(({ spec }) => spec.value?.ports ?? []);
  const isServed = own.some(({ number }) => servicePorts.some((each) => targetPortOf(each, workload) === number));
  function scoreOf({ number }: Port): number {
    const leading = servicePorts.filter((each) => targetPortOf(each, workload) === number);
    const name = container.ports?.find(({ containerPort }) => containerPort === number)?.name ?? leading[0]?.name ?? '';
    // A caller that names no port reaches the first one, so the target of a Service's port 80 has to stay there.
    if (leading.some(({ port }) => port === 80)) return 3;
    if (number === written) return 2;
    // A port to which no Service leads, while one leads to another, is not the application's own.
    const isAside = SIDE_PORT.test(name) || (leading.length === 0 && isServed && !MAIN_PORT.test(name));
    return isAside ? -1 : Number(MAIN_PORT.test(name));
  }
  const best = own.reduce((first, other) => (scoreOf(other) > scoreOf(first) ? other : first));
  // The order changes only if the first port is a side port, or the program is seen to default to another.
  return scoreOf(own[0] as Port) < 0 || scoreOf(best) === 2 ? best : undefined;
}

/** Warns where the program is seen to read PORT, and would get another value than its default. */
export function checkInjectedPort(
  draft: Draft,
  first: number | undefined,
  main: Port | undefined,
  { workload }: WorkloadScope,
): void {
  const { source, environment } = draft;
  if (first === undefined || environment.values.has('PORT')) return;
  const fromImage = workload.imageFacts?.(source.value.image)?.env.find(({ name }) => name === 'PORT')?.value;
  const expected = Number(fromImage) || (defaultPortOf(draft) ?? main?.number ?? first);
  if (expected !== first)
    source
      .at('ports')
      .report('variable-differs', `the platform sets PORT to ${first}, where the program may expect ${expected}`, {
        hint: 'If the program reads PORT, set it.',
        suggestions: [
          answerFor(workload.manifest, ['containers', source.value.name, 'env', 'PORT'], String(expected), {
            assumed: String(first),
          }),
        ],
      });
}

function defaultPortOf({ words, attachments }: Draft): number | undefined {
  const files = gather(attachments, (each) => (each.kind === 'files' ? [...each.files.values()] : undefined));
  for (const text of [...words, ...files.map(({ content }) => content)]) {
    const digits = typeof text === 'string' && text.includes('PORT') && PORT_WITH_DEFAULT.exec(text)?.[1];
    if (digits) return Number(digits);
  }
  return undefined;
}
