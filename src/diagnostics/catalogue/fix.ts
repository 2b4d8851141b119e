import type { CatalogueSection } from './entry.js';

export const FIX_CODES = {} satisfies CatalogueSection;
