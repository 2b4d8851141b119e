import type { CatalogueSection } from './entry.js';

export const DHALL_CODES = {} satisfies CatalogueSection;
