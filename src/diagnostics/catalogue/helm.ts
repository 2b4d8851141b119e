import type { CatalogueSection } from './entry.js';

export const HELM_CODES = {} satisfies CatalogueSection;
