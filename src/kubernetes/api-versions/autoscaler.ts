import type { Draft } from './changes.js';

const SOURCES = ['resource', 'containerResource', 'pods', 'object', 'external'];

/** Each old field, with the type and field of the target that replaces it. The first that is set decides the type. */
const TARGETS = [
  { old: 'targetAverageUtilization', type: 'Utilization', field: 'averageUtilization' },
  { old: 'averageValue', type: 'AverageValue', field: 'averageValue' },
  { old: 'targetValue', type: 'Value', field: 'value' },
  { old: 'targetAverageValue', type: 'AverageValue', field: 'averageValue' },
];

function upgradeSource(source: Draft, describesObject: boolean): void {
  const targets = TARGETS.filter(({ old }) => source.has(old));
  const isMixed = source.has('metric') || source.has(describesObject ? 'describedObject' : 'target');
  if (!targets[0] || isMixed) return;
  if (describesObject) source.move('target', 'describedObject');
  source.move('metricName', 'metric', 'name');
  source.move(source.has('metricSelector') ? 'metricSelector' : 'selector', 'metric', 'selector');
  source.set(['target', 'type'], targets[0].type);
  for (const { old, field } of targets) source.move(old, 'target', field);
}

/** From `autoscaling/v2beta1`. */
export function upgradeAutoscaler(autoscaler: Draft): string | undefined {
  if (autoscaler.has('metadata', 'annotations', 'autoscaling.alpha.kubernetes.io/behavior'))
    return 'Move its "behavior" annotation into "spec.behavior", and give each metric a "target".';
  for (const metric of autoscaler.at('spec')?.items('metrics') ?? []) {
    for (const name of SOURCES) {
      const source = metric.at(name);
      if (source) upgradeSource(source, name === 'object');
    }
  }
  autoscaler.at('status')?.remove('currentMetrics');
  return undefined;
}
