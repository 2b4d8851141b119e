import type { Backend } from '../../../../application/network/model.js';
import { groupBy } from '../../../../support/collections.js';
import { PLATFORM_QUESTIONS } from '../../questions.js';
import type { Context } from '../context.js';
import type { SingleRoute } from './routes.js';

/** The route with its heaviest backend first. Where the platform cannot split requests, only the first is kept. */
export function withSplit<Route extends SingleRoute>(route: Route, context: Context): Route {
  if (route.backends.length < 2) return route;
  const backends = byWeight(route.backends);
  const obstacle = backends.length > 1 ? obstacleToSplit(backends, context) : undefined;
  if (!obstacle) return { ...route, backends };
  for (const { place } of backends.slice(1))
    place.report(
      'route-differs',
      `${obstacle}, so this canary is left out, and the backend with the greatest weight gets all requests`,
      {
        hint: 'Give it a host or a path of its own.',
      },
    );
  return { ...route, backends: backends.slice(0, 1) };
}

/** Two Services may lead to one workload, as a Rollout's stable and canary Services do. Their weights add up. */
export function byWeight(backends: readonly Backend[]): Backend[] {
  const merged = [...groupBy(backends, ({ workload }) => workload).values()]
    .flatMap((ofWorkload) => [...groupBy(ofWorkload, ({ port }) => port).values()])
    .map((same) => ({
      ...(same[0] as Backend),
      weight: same.reduce((sum, { weight }) => sum + weight, 0),
      guards: same.flatMap(({ guards }) => guards),
    }));
  return merged.sort((a, b) => b.weight - a.weight);
}

function obstacleToSplit(backends: readonly Backend[], { app, settings }: Context): string | undefined {
  if (settings.options.format === 'crd') return "the operator's domains have no canaries";
  const isServerless = ({ workload }: Backend): boolean =>
    (app.answers.take(workload, PLATFORM_QUESTIONS.workloadType)?.value ?? (workload.serverless && 'serverless')) ===
    'serverless';
  return backends.some(isServerless) ? 'a route to a serverless workload cannot be split' : undefined;
}
