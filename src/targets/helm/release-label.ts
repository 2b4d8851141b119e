import { podTemplateOf } from '../../kubernetes/pod-template.js';
import type { ChartObject } from './chart.js';
import { inline, isMapping, mappingAt, type Mapping } from './template.js';

export const RELEASE_LABEL = 'kubeferry/release';
export function separateReleases(objects: readonly ChartObject[]): void {}
