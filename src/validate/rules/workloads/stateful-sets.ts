import type { Field } from '../../../kubernetes/field.js';
import type {
  PersistentVolumeClaim,
  StatefulSet,
  StatefulSetSpec,
  Volume,
} from '../../../kubernetes/types.generated.js';
import { atLeast, each, forbidden, optional, required, within, withinRequired } from '../checks.js';
import { SINCE } from '../features.js';
import { dnsLabel } from '../formats.js';
import { checkTemplate, checkTemplateMetadata } from '../pod/template.js';
import { checkClaimSpec } from '../storage/claims.js';
import { checkRunsForever, checkSelection } from './pods.js';

export function checkStatefulSet(statefulSet: Field<StatefulSet>, minor: number): void {
  withinRequired(statefulSet, 'spec', checkSpec, minor);
}

function checkSpec(spec: Field<StatefulSetSpec>, minor: number): void {
  checkSelection(spec);
  within(spec, 'template', checkRunsForever);
  if (minor < SINCE.statefulSetTemplates) checkTemplateMetadata(spec.at('template'), minor);
  else {
    checkTemplate(spec.at('template'), minor, spec.value.volumeClaimTemplates?.map(volumeOf) ?? []);
    each(spec, 'volumeClaimTemplates', checkClaimTemplate, minor);
  }

  if (minor >= SINCE.statefulSetServiceName) optional(spec, 'serviceName', dnsLabel);

  atLeast(spec, 'replicas', 0);
  atLeast(spec, 'minReadySeconds', 0);
  atLeast(spec.at('ordinals'), 'start', 0);
  within(spec, 'updateStrategy', (strategy) => {
    if (strategy.value.type === 'OnDelete') forbidden(strategy, 'rollingUpdate', 'when the type is OnDelete');
    else atLeast(strategy.at('rollingUpdate'), 'partition', 0);
  });
  within(spec, 'persistentVolumeClaimRetentionPolicy', (policy) => {
    optional(policy, 'whenDeleted', ['Retain', 'Delete']);
    optional(policy, 'whenScaled', ['Retain', 'Delete']);
  });
}

function checkClaimTemplate(claim: Field<PersistentVolumeClaim>, minor: number): void {
  required(claim.at('metadata'), 'name', dnsLabel);
  withinRequired(claim, 'spec', checkClaimSpec, minor);
}

function volumeOf({ metadata }: PersistentVolumeClaim): Volume {
  const name = metadata?.name ?? '';
  return { name, persistentVolumeClaim: { claimName: name } };
}
