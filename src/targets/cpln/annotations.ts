import type { Code } from '../../diagnostics/catalogue/index.js';
import type { Field } from '../../kubernetes/field.js';
import type { Manifest } from '../../kubernetes/manifest.js';
import type { ObjectMeta } from '../../kubernetes/types.generated.js';
import { listed } from '../../support/words.js';
import type { Place, Workload } from './model.js';

/** The annotations that steer a conversion: where each goes, and what it does. The docs list them from here. */
export const ANNOTATIONS = {
  'kubeferry/name': ['workload', "The workload's name on Control Plane."],
  'kubeferry/command': [
    'workload',
    'What the image of the first container runs by itself, as a JSON list, so that set-up steps can go before it. It stands for a missing `command`, and `args` follow it. `kubeferry/command.NAME` does that for the container or init container NAME.',
  ],
  'kubeferry/shell': ['workload', "The path of a shell that all of the pod's images have, where none is seen in use."],
  'kubeferry/release': [
    'workload',
    'Codes of the warnings that should not hold the workload, with commas between, or `true` for all.',
  ],
  'kubeferry/public': [
    'Service, Ingress, route',
    '`true` opens a NodePort, an internal balancer or a guarded route to the internet. `false` keeps any way in closed.',
  ],
  'kubeferry/cloud-account': [
    'ServiceAccount',
    'The Control Plane cloud account through which its AWS role or Google service account is reached.',
  ],
  'kubeferry/ignore': ['any object', 'Codes of the warnings and notes to hide, with commas between.'],
  'cpln.io/workload-type': ['workload', '`standard`, `stateful` or `serverless`.'],
  'cpln.io/inherit-env': ['workload', "`true` gives the containers the gvc's variables."],
  'cpln.io/internal-inbound-allow-type': [
    'workload',
    '`none`, `same-gvc`, `same-org` or `workload-list`, in place of what would be worked out.',
  ],
} as const;

type Annotation = Field<string | undefined>;

export function metadataOf(manifest: Manifest): Field<ObjectMeta | undefined> {
  return manifest.root<{ metadata?: ObjectMeta }>().at('metadata');
}

export function annotationOf(manifest: Manifest, key: string): Annotation {
  return metadataOf(manifest).at('annotations').entry(key);
}

/** A workload's annotation may stand on the object or on its pod template. */
export function workloadAnnotation(
  { manifest, template }: Pick<Workload, 'manifest' | 'template'>,
  key: string,
): Annotation {
  const own = annotationOf(manifest, key);
  return own.isSet() ? own : template.at('metadata').at('annotations').entry(key);
}

/** Takes an annotation that has one of a few values. */
export function choiceOf<Choice extends string>(
  annotation: Annotation,
  choices: readonly Choice[],
): Choice | undefined {
  const value = annotation.take();
  const choice = choices.find((each) => each === value);
  if (value !== undefined && !choice) annotation.report('bad-annotation', `must be ${listed(choices, 'or')}`);
  return choice;
}

export function flagOf(annotation: Annotation): boolean | undefined {
  const choice = choiceOf(annotation, ['true', 'false']);
  return choice && choice === 'true';
}

/** Reports something that the workload needs and will not have, and suspends it unless its owner has said to go on. */
export function hold(workload: Workload, place: Place, code: Code, message: string, remedy: string): void {
  const released = workloadAnnotation(workload, 'kubeferry/release')
    .take()
    ?.split(/[\s,]+/);
  place.take();
  if (released?.includes(code) || released?.includes('true')) {
    place.report(code, `${message} (released)`, { severity: 'note', hint: remedy });
    return;
  }
  workload.isHeld = true;
  const hint = `The workload is held. The annotation kubeferry/release: "${code}" on it lets it run as it is. ${remedy}`;
  place.report(code, message, { hint });
}
