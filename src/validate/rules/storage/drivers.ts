/** The volume sources that a pod and a PersistentVolume have in common. */
import type { Field } from '../../../kubernetes/field.js';
import type {
  AzureDiskVolumeSource,
  FCVolumeSource,
  FlockerVolumeSource,
  ISCSIVolumeSource,
  PersistentVolumeSpec,
  QuobyteVolumeSource,
  Volume,
} from '../../../kubernetes/types.generated.js';
import { between, everyKey, forbidden, ifSet, invalid, optional, required, requiredWhen, within } from '../checks.js';
import { absolutePath, dnsLabel, dnsSubdomain, maxLength, pathWithoutParent } from '../formats.js';

/** For each source, the fields that only have to be there. */
const NEEDED = {
  awsElasticBlockStore: ['volumeID'],
  azureDisk: ['diskName'],
  azureFile: ['secretName', 'shareName'],
  cephfs: ['monitors'],
  cinder: ['volumeID'],
  fc: [],
  flexVolume: ['driver'],
  flocker: [],
  gcePersistentDisk: ['pdName'],
  glusterfs: ['endpoints', 'path'],
  hostPath: [],
  iscsi: ['targetPortal'],
  nfs: ['server'],
  photonPersistentDisk: ['pdID'],
  portworxVolume: ['volumeID'],
  quobyte: ['volume'],
  rbd: ['monitors', 'image'],
  scaleIO: ['gateway', 'system', 'volumeName'],
  storageos: [],
  vsphereVolume: ['volumePath'],
} as const satisfies { [Source in keyof Volume]?: readonly (keyof NonNullable<Volume[Source]>)[] };

export type Driver = keyof typeof NEEDED;

export function isDriver(key: string): key is Driver {
  return Object.hasOwn(NEEDED, key);
}

export function csiDriverName(name: string): string | undefined {
  return maxLength(name, 63) ?? dnsSubdomain(name.toLowerCase());
}

export function checkDriver(volume: Field<Volume | PersistentVolumeSpec>, driver: Driver, volumeName: string): void {
  for (const key of NEEDED[driver]) required(volume.at(driver) as Field<Record<string, unknown>>, key);
  switch (driver) {
    case 'hostPath':
      return void required(volume.at(driver), 'path', pathWithoutParent);
    case 'nfs':
      return void required(volume.at(driver), 'path', absolutePath);
    case 'awsElasticBlockStore':
    case 'gcePersistentDisk':
      return between(volume.at(driver), 'partition', 0, 255);
    case 'flexVolume':
      return everyKey(volume.at(driver), 'options', flexOption);
    case 'storageos':
      required(volume.at(driver), 'volumeName', dnsLabel);
      optional(volume.at(driver), 'volumeNamespace', dnsLabel);
      return within(volume.at(driver), 'secretRef', (reference) => required(reference, 'name'));
    case 'cinder':
      return within(volume.at(driver), 'secretRef', (reference) => required(reference, 'name'));
    case 'azureDisk':
      return within(volume, driver, checkAzureDisk);
    case 'fc':
      return within(volume, driver, checkFibreChannel);
    case 'flocker':
      return within(volume, driver, checkFlocker);
    case 'iscsi':
      return within(volume, driver, checkIscsi, volumeName);
    case 'quobyte':
      return within(volume, driver, checkQuobyte);
  }
}

function flexOption(key: string): string | undefined {
  return /^(?:[^/]*\.)?(?:kubernetes|k8s)\.io(?:\/|$)/i.test(key)
    ? 'must not be under kubernetes.io or k8s.io'
    : undefined;
}

function checkAzureDisk(disk: Field<AzureDiskVolumeSource>): void {
  const { kind = 'Shared' } = disk.value;
  const start = kind === 'Managed' ? '/subscriptions/' : 'https://';
  required(disk, 'diskURI', (uri) =>
    uri.startsWith(start) ? undefined : `must start with "${start}" for this kind of disk`,
  );
}

function checkFibreChannel(source: Field<FCVolumeSource>): void {
  if (!source.value.targetWWNs?.length) return requiredWhen(source, 'wwids', 'unless targetWWNs is set');
  forbidden(source, 'wwids', 'together with "targetWWNs"');
  requiredWhen(source, 'lun', 'with targetWWNs');
  between(source, 'lun', 0, 255);
}

function checkFlocker(source: Field<FlockerVolumeSource>): void {
  const { datasetName, datasetUUID } = source.value;
  if (!datasetName) return requiredWhen(source, 'datasetUUID', 'unless datasetName is set');
  if (datasetUUID) forbidden(source, 'datasetUUID', 'together with "datasetName"');
  if (datasetName.includes('/')) invalid(source, 'datasetName', 'must not contain "/"');
}

function iscsiName(name: string): string | undefined {
  const isValid = /^(?:iqn\.\d{4}-\d\d\.[-.a-zA-Z\d]+:[^,;*&$|\s]+|eui.[a-zA-Z\d]{16}|naa.[a-zA-Z\d]{32})$/.test(name);
  return isValid
    ? undefined
    : 'must be an iSCSI name of the iqn, eui or naa form, such as "iqn.2001-04.com.example:disk"';
}

function checkIscsi(source: Field<ISCSIVolumeSource>, volumeName: string): void {
  const { chapAuthDiscovery, chapAuthSession, initiatorName, targetPortal } = source.value;
  required(source, 'iqn', iscsiName);
  ifSet(source, 'initiatorName', iscsiName);
  between(source, 'lun', 0, 255);
  if (chapAuthDiscovery || chapAuthSession) requiredWhen(source, 'secretRef', 'for CHAP authentication');
  if (initiatorName !== undefined && `${volumeName}:${targetPortal}`.length > 64) {
    invalid(
      source,
      'targetPortal',
      'and the name of the volume must be under 64 characters long together when initiatorName is set',
    );
  }
}

function checkQuobyte(source: Field<QuobyteVolumeSource>): void {
  const isHostAndPort = (pair: string): boolean => /^(?:[^:[\]]*|\[[^[\]]*\]):[^:[\]]*$/.test(pair);
  required(source, 'registry', (list) =>
    list.split(',').every(isHostAndPort) ? undefined : 'must be HOST:PORT pairs joined by commas',
  );
  optional(source, 'tenant', (tenant) => maxLength(tenant, 64));
}
