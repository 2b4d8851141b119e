import type { Fold } from './tree.js';

export interface Macro {
  readonly fold: Fold;
  readonly variables: number;
  /** The minor version of Kubernetes that brought it. */
  readonly since?: number;
}

/** By name and number of arguments. After the variables come a filter, a body, or both. */
export const MACROS: Readonly<Record<string, Macro>> = {
  'all/2': { fold: 'all', variables: 1 },
  'exists/2': { fold: 'exists', variables: 1 },
  'exists_one/2': { fold: 'existsOne', variables: 1 },
  'filter/2': { fold: 'list', variables: 1 },
  'map/2': { fold: 'list', variables: 1 },
  'map/3': { fold: 'list', variables: 1 },
  'all/3': { fold: 'all', variables: 2, since: 32 },
  'exists/3': { fold: 'exists', variables: 2, since: 32 },
  'exists_one/3': { fold: 'existsOne', variables: 2, since: 32 },
  'existsOne/3': { fold: 'existsOne', variables: 2, since: 32 },
  'transformList/3': { fold: 'list', variables: 2, since: 32 },
  'transformList/4': { fold: 'list', variables: 2, since: 32 },
  'transformMap/3': { fold: 'map', variables: 2, since: 32 },
  'transformMap/4': { fold: 'map', variables: 2, since: 32 },
  'transformMapEntry/3': { fold: 'entries', variables: 2, since: 32 },
  'transformMapEntry/4': { fold: 'entries', variables: 2, since: 32 },
  'sortBy/2': { fold: 'sort', variables: 1, since: 34 },
};
