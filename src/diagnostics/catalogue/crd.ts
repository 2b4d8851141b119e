import type { CatalogueSection } from './entry.js';

export const CRD_CODES = {} satisfies CatalogueSection;
