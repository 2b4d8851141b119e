import type { CatalogueSection } from './entry.js';

export const SCHEMA_CODES = {} satisfies CatalogueSection;
