import type { CatalogueSection } from './entry.js';

export const CPLN_CODES = {} satisfies CatalogueSection;
