import type { Suggestion } from '../../diagnostics/suggestion.js';
import type { Field } from '../../kubernetes/field.js';
import type { Manifest } from '../../kubernetes/manifest.js';
import { annotationFieldsOf } from '../../kubernetes/metadata.js';
import { gather, unique, unlessEmpty } from '../../support/collections.js';
import { splitList } from '../../support/words.js';
import { answerFor, type Answer, type Answers } from '../answers.js';
import { ALLOW_LIST, DENY_LIST, isCheck } from '../knowledge/guards.js';
import { QUESTIONS } from '../questions.js';
import { isCidr } from './addresses.js';
import type { Guard, GuardItem } from './model.js';

const WHY_CLOSED = {
  'kept-private':
    'nothing shows that this way in is meant for the internet, so only other workloads can reach what is behind it',
  'guard-lost': 'Control Plane cannot make this check, so the workload behind it stays closed',
};

/** What speaks against opening a way in, in its own object or in others. */
interface Obstacles {
  readonly privateMark: Field | undefined;
  /** What to say at the private mark, where the usual message would not explain it. */
  readonly whyPrivate?: string;
  readonly checks: readonly Field[];
}

/** Decides who may use the ways in of one object, and reports why they stay closed. Its owner has the last word. */
export function readGuard(item: GuardItem, { privateMark, whyPrivate, checks }: Obstacles, answers: Answers): Guard {
  const { manifest, blocked = [], understood = [], passesThrough = [] } = item;
  const annotations = annotationFieldsOf(manifest);
  const allowList = allowListsOf(item);
  const denyList = [...blocked, ...annotations.filter(({ key }) => DENY_LIST.test(key))];
  const lists = allowList.concat(denyList);
  const unreadable = allowList
    .filter((list) => rangesIn(list).length === 0)
    .concat(lists.filter((list) => !rangesIn(list).every(isCidr)));
  const annotated = annotations.filter((each) => isCheck(each) && !understood.some(({ key }) => key === each.key));
  const lost = [...checks, ...unreadable, ...annotated];
  const signs = privateMark ? [privateMark, ...lost] : lost;
  const ranges = gather(allowList, rangesIn).filter(isCidr);
  const common = {
    manifest,
    // An unreadable list closes the way in, as a lost check. If the owner opens it anyway, that list limits nothing.
    allowed: unlessEmpty(ranges),
    blocked: gather(denyList, rangesIn).filter(isCidr),
    lists,
    sources: unique([...signs.map((place) => place.manifest), ...passesThrough]),
  };

  const answer = answers.take(manifest, QUESTIONS.public) ?? closingOfAny(passesThrough, answers);
  if (answer) {
    const isOpened = answer.value;
    for (const place of signs) place.drop('no-effect', 'the owner has said whether this way in is public');
    answer.place.report('adjusted', isOpened ? 'this way in is opened' : 'this way in is left closed');
    return { isPrivate: !isOpened, isOpened, ...common };
  }
  if (privateMark) reportClosed(manifest, privateMark, 'kept-private', whyPrivate);
  for (const place of lost) reportClosed(manifest, place, 'guard-lost');
  return { isPrivate: privateMark !== undefined, hasLostCheck: lost.length > 0, ...common };
}

/** One Gateway or policy may close many objects. Each gets a warning of its own, which names it and has its answer. */
function reportClosed(closed: Manifest, cause: Field, code: keyof typeof WHY_CLOSED, why = WHY_CLOSED[code]): void {
  const detail = cause.manifest === closed ? undefined : `${closed.kind} ${closed.namespace}/${closed.name}`;
  cause.take();
  cause.report(code, why, { detail, suggestions: [openingOf(closed)] });
}

/** An empty annotation, as a chart writes one for a value that is not set, limits nothing. */
export function allowListsOf({ manifest, allowed = [] }: GuardItem): readonly Field<string>[] {
  if (allowed.length > 0) return allowed;
  const annotations = annotationFieldsOf(manifest);
  return annotations.filter(({ key, value }) => ALLOW_LIST.test(key) && value !== '');
}

/** `public: false` on a Gateway closes all of its routes. `true` there opens none, since each may have a check of its own. */
function closingOfAny(manifests: readonly Manifest[], answers: Answers): Answer<boolean> | undefined {
  return manifests.map((each) => answers.take(each, QUESTIONS.public)).find((answer) => answer?.value === false);
}

/** The answer that opens the ways in of an object. */
export function openingOf(manifest: Manifest): Suggestion {
  return answerFor(manifest, ['public'], true, { assumed: false });
}

function rangesIn(list: Field<string>): string[] {
  return splitList(list.value);
}
