import type { CatalogueSection } from './entry.js';

export const DHALL_CODES = {
  'dhall-null-dropped': {
    severity: 'warning',
    meaning:
      'A field is null where that may differ from leaving it out: it is nullable, it has no schema, or it is a quantity ' +
      'that the server reads as zero. `dhall-to-json` and `dhall-to-yaml` drop every null field, so it is left out.',
    remedy: 'Give the field a value, or remove it if leaving it out means the same.',
  },
} satisfies CatalogueSection;
