import type { Source } from '../input/source.js';
import { rootOf } from '../kubernetes/field.js';
import { gather } from '../support/collections.js';
import { KnownSecrets } from '../support/credentials/index.js';
import { Answers } from './answers.js';
import { Configuration } from './config.js';
import { findDisks, type Disks } from './disks.js';
import type { Items, ObjectLookup } from './kinds/kind.js';
import { kindOf } from './kinds/registry.js';
import { overRouteLimit, withinVariableLimit } from './limits.js';
import { link, type Graph } from './link.js';
import type { OperatorService, WorkloadItem } from './model.js';
import { linkNetwork, type Network } from './network/link.js';
import { UnreadGuards } from './network/unread-guards.js';
import { Objects } from './objects.js';
import { withOverrides } from './overrides.js';
import { findConfigReferences } from './pod/config-references.js';
import { isConverted, selectObjects, type ApplicationInput, type Selection } from './select.js';
import { sweep } from './sweep.js';
import { reportUnusedAnswers } from './unused-answers.js';

/** What the objects of the input mean. A target reads it and changes nothing in it. */
export interface Application extends Graph, Selection {
  readonly objects: ObjectLookup;
  readonly answers: Answers;
  readonly config: Configuration;
  readonly disks: Disks;
  readonly network: Network;
  readonly operatorServices: readonly OperatorService[];
  readonly unreadGuards: UnreadGuards;
  /** The ServiceAccounts with rights in the Kubernetes API, as `namespace/name`. */
  readonly boundAccounts: ReadonlySet<string>;
  /** The values of the input's Secrets, to recognise them wherever else they stand. */
  readonly knownSecrets: KnownSecrets;
}

export interface ReadOptions {
  /** Lets a target refuse a workload, with an error, before anything is linked to it. */
  readonly accepts: (workload: WorkloadItem) => boolean;
  /** What `docker image inspect` printed. */
  readonly images: Source | undefined;
}

export async function readApplication(input: ApplicationInput, { accepts, images }: ReadOptions): Promise<Application> {
  const selection = await selectObjects(input);
  const context = { objects: new Objects(selection.known), answers: new Answers(input.config) };
  const items = selection.known.map(({ kind, manifest }) => kind.read?.(rootOf(manifest), context) ?? {});
  const all = <Item>(pick: (each: Items) => readonly Item[] | undefined): Item[] => gather(items, pick);
  const imageFacts = images && (await import('./images.js')).readImages(images, input.schemas, input.findings);
  const configObjects = all(({ config }) => config);
  const accepted = all(({ workloads }) => workloads)
    .map((workload) => withOverrides(imageFacts ? { ...workload, imageFacts } : workload, context.answers))
    .filter(accepts);
  const graph = link(
    withinVariableLimit(accepted, configObjects),
    all(({ services }) => services),
    all(({ autoscalers }) => autoscalers),
    selection.leftOut.filter(({ header }) => !kindOf(header)),
  );
  const allRoutes = all(({ routes }) => routes);
  const oversized = overRouteLimit(allRoutes);
  const refused = [...selection.refused, ...Array.from(oversized, ({ header }) => header)];
  const networkItems = {
    routes: allRoutes.filter(({ place }) => !oversized.has(place.manifest)),
    streams: all(({ streams }) => streams),
    balancers: all(({ balancers }) => balancers),
    networkPolicies: all(({ networkPolicies }) => networkPolicies),
  };
  return {
    ...selection,
    ...context,
    ...graph,
    config: new Configuration(configObjects, findConfigReferences(graph.workloads, context.objects), input.config),
    disks: findDisks(graph.workloads, context.objects),
    network: linkNetwork(networkItems, graph, selection.leftOut, context),
    operatorServices: all(({ operatorServices }) => operatorServices),
    unreadGuards: new UnreadGuards({ ...selection, refused }, input),
    boundAccounts: new Set(all(({ boundAccounts }) => boundAccounts)),
    knownSecrets: new KnownSecrets(input.manifests.map(({ value }) => value)),
  };
}

/** Reports every field that the target has not taken. It runs last, and is why nothing is lost in silence. */
export function reportLeftovers({ known, leftOut, answers, workloads }: Application): void {
  for (const { kind, manifest } of known) if (isConverted(kind)) sweep(manifest, kind.leftovers);
  reportUnusedAnswers(answers, workloads, [...known.map(({ manifest }) => manifest), ...leftOut]);
  for (const view of answers.workloadViews) answers.config.findings.push(...view.findings);
}
