/** Dynamic resource allocation, in the shape of `resource.k8s.io/v1`. */
import type { Field } from '../../../kubernetes/field.js';
import type {
  DeviceClass,
  DeviceClassConfiguration,
  DeviceRequest,
  DeviceSelector,
  ExactDeviceRequest,
  ResourceClaimSpec,
  ResourceClaimTemplate,
  ResourceResourceClaim,
} from '../../../kubernetes/types.generated.js';
import {
  atLeast,
  distinct,
  each,
  forbidden,
  maxItems,
  optional,
  refuse,
  required,
  requiredMapping,
  requiredWhen,
  within,
  withinRequired,
} from '../checks.js';
import { dnsLabel, dnsSubdomain, notBlank } from '../formats.js';
import { checkOnlyLabelsAndAnnotations } from '../metadata.js';
import { csiDriverName } from '../storage/drivers.js';

const MAX_ITEMS = 32;

export function checkDeviceClass(deviceClass: Field<DeviceClass>): void {
  within(deviceClass, 'spec', checkSelectors);
  maxItems(deviceClass.at('spec'), 'config', MAX_ITEMS);
  each(deviceClass.at('spec'), 'config', checkConfiguration);
}

export function checkDeviceClaim(claim: Field<ResourceResourceClaim>): void {
  if (claim.value.apiVersion === 'resource.k8s.io/v1') within(claim, 'spec', checkClaimSpec);
}

export function checkDeviceClaimTemplate(template: Field<ResourceClaimTemplate>): void {
  within(template.at('spec'), 'metadata', checkOnlyLabelsAndAnnotations);
  if (template.value.apiVersion === 'resource.k8s.io/v1') within(template.at('spec'), 'spec', checkClaimSpec);
}

function checkClaimSpec(spec: Field<ResourceClaimSpec>): void {
  const devices = spec.at('devices');
  for (const key of ['requests', 'constraints', 'config'] as const) maxItems(devices, key, MAX_ITEMS);
  each(devices, 'requests', checkRequest);
  distinct(devices, 'requests', 'name');

  const names = new Set(
    devices.value?.requests?.flatMap(({ name, firstAvailable = [] }) => [
      name,
      ...firstAvailable.map((option) => `${name}/${option.name}`),
    ]),
  );
  const checkRequestNames = (user: Field<{ requests?: string[] }>): void => {
    distinct(user, 'requests');
    each(
      user,
      'requests',
      (name) => names.has(name.value) || refuse(name, 'is not a request of this claim', 'undeclared-name'),
    );
  };
  each(devices, 'constraints', (constraint) => {
    checkRequestNames(constraint);
    required(
      constraint,
      constraint.value.matchAttribute === undefined && constraint.value.distinctAttribute
        ? 'distinctAttribute'
        : 'matchAttribute',
      attributeName,
    );
  });
  each(devices, 'config', (configuration) => {
    checkRequestNames(configuration);
    checkConfiguration(configuration);
  });
}

function attributeName(name: string): string | undefined {
  // The server lets a name with several slashes pass.
  if (name.split('/').length > 2) return undefined;
  const [, domain] = /^([^/]+)\/[a-z_]\w{0,31}$/i.exec(name) ?? [];
  return domain && !csiDriverName(domain)
    ? undefined
    : 'must be a domain and an identifier, such as "example.com/numa"';
}

function checkRequest(request: Field<DeviceRequest>): void {
  required(request, 'name', dnsLabel);
  if (request.value.exactly) forbidden(request, 'firstAvailable', 'together with "exactly"');
  else requiredWhen(request, 'firstAvailable', 'unless "exactly" is set');
  within(request, 'exactly', checkDevices);
  maxItems(request, 'firstAvailable', 8);
  distinct(request, 'firstAvailable', 'name');
  each(request, 'firstAvailable', (option) => {
    required(option, 'name', dnsLabel);
    checkDevices(option);
  });
}

function checkDevices(request: Field<ExactDeviceRequest>): void {
  required(request, 'deviceClassName', dnsSubdomain);
  optional(request, 'allocationMode', ['ExactCount', 'All']);
  if (request.value.allocationMode === 'All' && request.value.count)
    forbidden(request, 'count', 'when allocationMode is All');
  else atLeast(request, 'count', 0);
  checkSelectors(request);
}

function checkSelectors(owner: Field<{ selectors?: DeviceSelector[] }>): void {
  maxItems(owner, 'selectors', MAX_ITEMS);
  each(owner, 'selectors', (selector) => required(selector.at('cel'), 'expression', notBlank));
}

function checkConfiguration(configuration: Field<DeviceClassConfiguration>): void {
  withinRequired(configuration, 'opaque', (opaque) => {
    required(opaque, 'driver', csiDriverName);
    requiredMapping(opaque.at('parameters'));
  });
}
