import type { CatalogueSection } from './entry.js';

export const INPUT_CODES = {} satisfies CatalogueSection;
