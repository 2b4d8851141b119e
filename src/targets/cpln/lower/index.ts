// Lowers the application to Control Plane's resources. Each step takes what the earlier ones returned.
import { HostDirectory } from '../../../application/hosts/directory.js';
import { surveyHosts } from '../../../application/hosts/survey.js';
import type { Application } from '../../../application/index.js';
import type { Workload } from '../../../application/model.js';
import type { Manifest } from '../../../kubernetes/manifest.js';
import { gather, mapFrom, unique } from '../../../support/collections.js';
import type { VolumeSetResource, WorkloadResource } from '../resources.js';
import { Settings } from '../settings.js';
import type { Context } from './context.js';
import { gvcNamesOf, lowerGvcs } from './gvcs.js';
import { reportBuiltInCallers } from './hosts/built-in-callers.js';
import { Destinations } from './hosts/destinations.js';
import { findDials } from './hosts/dials.js';
import { Discovery } from './hosts/discovery.js';
import { reportUnnamedServices } from './hosts/unnamed-services.js';
import type { Needs } from './needs.js';
import { frontPortOf, withImposedProtocols, type PortsOf } from './network/entrances.js';
import { lowerFirewalls, type ServiceCall } from './network/firewalls.js';
import { lowerWaysIn } from './network/ways-in.js';
import { prepareShared } from './pod/scope.js';
import { lowerPolicies } from './policies.js';
import { declarePorts, type DeclaredPorts } from './ports.js';
import { settleSecretsToCreate } from './storage/secrets-to-create.js';
import { lowerSecrets } from './storage/secrets.js';
import { lowerVolumeSets } from './storage/volume-sets.js';
import type { Task } from './tasks.js';
import type { Traced } from './traced.js';
import { nameWorkloads } from './workload-names.js';
import { withSpecPatches } from './workload/spec-patch.js';
import { lowerWorkload, type LoweredWorkload } from './workload/workload.js';

/** One workload of the output, with what the reports say about it. */
export interface WorkloadResult {
  readonly source: Workload;
  readonly resource: WorkloadResource;
  readonly isHeld: boolean;
  /** The other objects whose warnings concern it. */
  readonly reliesOn: readonly Manifest[];
  /** The workloads that it names as hosts. */
  readonly callees: readonly Workload[];
  readonly volumeSets: readonly VolumeSetResource[];
}

export interface Lowered {
  readonly traced: readonly Traced[];
  readonly workloads: readonly WorkloadResult[];
  readonly gvcs: readonly string[];
  readonly tasks: readonly Task[];
  readonly isConfidentialSecret: (name: string) => boolean;
}

export function lower(app: Application, settings: Settings): Lowered {
  const context: Context = { app, settings, nameOf: nameWorkloads(app.workloads, app.answers, settings) };
  // Hosts are found first, since a workload's ports depend on how it is called.
  const directory = new HostDirectory(app);
  const survey = surveyHosts(app, directory);
  const destinations = new Destinations(directory, survey, context);
  const dials = findDials(survey, destinations);
  const declared = mapFrom(app.workloads, (each) => declarePorts(each, dials.get(each) ?? [], app));
  const portsOf: PortsOf = (workload) => (declared.get(workload) as DeclaredPorts).ports;
  const shared = prepareShared(new Discovery(survey, destinations, portsOf, context), directory, context);

  // The ways in come before the workloads, since they decide the order and the protocols of a workload's ports.
  const waysIn = lowerWaysIn(context, portsOf, (namespace, name) => shared.config.certificateOf(namespace, name));
  const lowered = mapFrom(app.workloads, (workload) => {
    const entrance = waysIn.entrances.get(workload);
    const ports = withImposedProtocols(portsOf(workload), entrance);
    const front = ports.get(frontPortOf(entrance?.ways) ?? 0);
    const listening = { ports, front, tags: entrance?.tags, holds: declared.get(workload)?.holds };
    return lowerWorkload(workload, listening, shared, context);
  });

  // What follows depends on the needs of all workloads together.
  const needs = mapFrom(app.workloads, (workload) => (lowered.get(workload) as LoweredWorkload).needs);
  const all = <Item>(pick: (each: Needs) => readonly Item[]): Item[] => gather([...needs.values()], pick);
  const calls = callsOf(lowered);
  const firewalls = lowerFirewalls(context, portsOf, waysIn.entrances, calls);
  const named = new Set([...waysIn.namedServices, ...calls.map(({ service }) => service)]);
  reportUnnamedServices(context, named, (workload) => lowered.get(workload)?.traced.resource.spec.type === 'stateful');
  reportBuiltInCallers(survey, destinations, context);
  const credentials = new Set(all((each) => each.credentials));
  const secrets = lowerSecrets(
    [...waysIn.secrets, ...all((each) => each.secrets)],
    credentials,
    shared.config,
    context,
  );
  const volumeSets = lowerVolumeSets(
    all((each) => each.volumeSets),
    shared.volumeSetNames,
    context,
  );

  const traced: Traced[] = [];
  const workloads = [...lowered].map(([source, { traced: draft, identity, needs, isHeld }]): WorkloadResult => {
    const { reliesOn = [], firewallConfig, loadBalancer } = firewalls.get(source) ?? {};
    Object.assign(draft.resource.spec, { firewallConfig, loadBalancer });
    const final = withSpecPatches(draft, source, app.answers);
    traced.push(final);
    if (identity) traced.push(identity);
    return {
      source,
      resource: final.resource,
      isHeld: isHeld && final.resource.spec.defaultOptions.suspend === true,
      reliesOn: [...source.linked, ...(waysIn.entrances.get(source)?.reliesOn ?? []), ...needs.reliesOn, ...reliesOn],
      callees: unique(needs.calls.map(({ backend }) => backend).filter((backend) => !!backend)),
      volumeSets: unique(needs.volumeSets.map(volumeSets.volumeSetOf)),
    };
  });
  const parts = traced.concat(waysIn.domains, secrets.resources, volumeSets.resources, lowerPolicies(needs, context));
  const gvcs = gvcNamesOf(parts.map(({ resource }) => resource));
  const tasks = [
    ...waysIn.tasks,
    ...settleSecretsToCreate(needs, shared.config, directory, context),
    ...all((each) => each.tasks),
  ];
  return {
    traced: parts.concat(lowerGvcs(gvcs, tasks, context)),
    workloads,
    gvcs,
    tasks,
    isConfidentialSecret: secrets.isConfidential,
  };
}

function callsOf(lowered: ReadonlyMap<Workload, LoweredWorkload>): ServiceCall[] {
  const calls: ServiceCall[] = [];
  lowered.forEach(({ needs, kedaCalls }, caller) => {
    for (const { service, backend } of needs.calls) calls.push({ caller, service, backend });
    for (const { service, backend } of kedaCalls) calls.push({ caller: 'keda', service, backend });
  });
  return calls;
}
