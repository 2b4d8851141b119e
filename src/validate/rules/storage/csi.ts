import type { Field } from '../../../kubernetes/field.js';
import type { CSIDriver, CSINode, CSIStorageCapacity, VolumeAttachment } from '../../../kubernetes/types.generated.js';
import {
  atLeast,
  between,
  distinct,
  each,
  everyItem,
  exactlyOne,
  ifSet,
  Repeats,
  required,
  within,
  withinRequired,
} from '../checks.js';
import { dnsSubdomain, maxLength, qualifiedName } from '../formats.js';
import { nonNegativeQuantity } from '../resource-names.js';
import { checkLabelSelector } from '../selectors.js';
import { csiDriverName } from './drivers.js';
import { checkInlineVolume } from './persistent-volumes.js';

export function checkCsiDriver(driver: Field<CSIDriver>): void {
  const spec = driver.at('spec');
  ifSet(spec, 'fsGroupPolicy', ['ReadWriteOnceWithFSType', 'File', 'None']);
  everyItem(spec, 'volumeLifecycleModes', ['Persistent', 'Ephemeral']);
  const audiences = new Repeats();
  each(spec, 'tokenRequests', (request) => {
    audiences.check(request.at('audience'), request.value.audience ?? '');
    between(request, 'expirationSeconds', 600, 2 ** 32);
  });
}

export function checkCsiNode(node: Field<CSINode>): void {
  const spec = node.at('spec');
  each(spec, 'drivers', (driver) => {
    required(driver, 'name', csiDriverName);
    required(driver, 'nodeID', (id) => maxLength(id, 256));
    atLeast(driver.at('allocatable'), 'count', 0);
    everyItem(driver, 'topologyKeys', qualifiedName);
    distinct(driver, 'topologyKeys');
  });
  distinct(spec, 'drivers', 'name');
}

export function checkStorageCapacity(capacity: Field<CSIStorageCapacity>): void {
  required(capacity, 'storageClassName', dnsSubdomain);
  within(capacity, 'nodeTopology', checkLabelSelector);
  ifSet(capacity, 'capacity', nonNegativeQuantity);
}

export function checkVolumeAttachment(attachment: Field<VolumeAttachment>): void {
  withinRequired(attachment, 'spec', (spec) => {
    required(spec, 'attacher', csiDriverName);
    required(spec, 'nodeName', dnsSubdomain);
    withinRequired(spec, 'source', (source) => {
      exactlyOne(source, ['persistentVolumeName', 'inlineVolumeSpec']);
      ifSet(source, 'persistentVolumeName', dnsSubdomain);
      within(source, 'inlineVolumeSpec', checkInlineVolume);
    });
  });
}
