import { below, type Attachment } from '../pod/attachments.js';
import type { Draft } from '../pod/draft.js';
import { referencesIn } from '../pod/expansion.js';

/** Whether a step would do the same in the main container as in one of its own. */
export function fitsInside(step: Draft, main: Draft): boolean {
  const [own, other] = [step.source.value, main.source.value];
  const variables = ownVariablesOf(step, main);
  const referenced = [...step.words, ...step.environment.values.values()].flatMap(referencesIn);
  return (
    own.image === other.image &&
    (own.workingDir ?? other.workingDir) === other.workingDir &&
    variables.every(
      ([name, value]) => /^[a-zA-Z_]\w*$/.test(name) && !value.startsWith('cpln://') && !referenced.includes(name),
    ) &&
    ownAttachmentsOf(step, main).every(
      (attachment) =>
        holdsNoSecret(attachment) &&
        main.attachments.every(
          ({ path }) => (below(path, attachment.path) ?? below(attachment.path, path)) === undefined,
        ),
    )
  );
}

/** Puts a step before the main container's command. */
export function runInside(step: Draft, main: Draft): void {
  main.attachments.push(...ownAttachmentsOf(step, main));
  main.launcher.run(
    step.words,
    ownVariablesOf(step, main).map(([name, value]) => `${name}=${value}`),
  );
}

function ownVariablesOf(step: Draft, main: Draft): [string, string][] {
  return [...step.environment.values].filter(([name, value]) => main.environment.values.get(name) !== value);
}

function ownAttachmentsOf(step: Draft, main: Draft): Attachment[] {
  const identityOf = ({ path, place }: Attachment): string => {
    const { name, subPath } = place.value as { name: string; subPath?: string };
    return JSON.stringify([path, name, subPath]);
  };
  const shared = new Set(main.attachments.map(identityOf));
  return step.attachments.filter((each) => !shared.has(identityOf(each)));
}

/** The main container must not come to see a Secret that only the step was given. */
function holdsNoSecret(attachment: Attachment): boolean {
  return (
    attachment.kind === 'files' && [...attachment.files.values()].every(({ entry }) => entry?.owner.kind !== 'Secret')
  );
}
