import type { CatalogueSection } from './entry.js';

/** The API server's rules beyond the schema: errors in `validate`, warnings in `convert`. */
export const RULE_CODES = {
  'required-value': {
    severity: 'error',
    meaning: 'The API server needs a value here, although the schema lets the field be left out.',
    remedy: 'Set the field.',
  },
  'invalid-value': {
    severity: 'error',
    meaning: 'The value has the right type, but the API server refuses it.',
    remedy: 'Change the value as the message says.',
  },
  'unsupported-value': {
    severity: 'error',
    meaning: 'The field takes one of a fixed set of values, and this is none of them.',
    remedy: 'Use one of the listed values. Letter case matters.',
  },
  'duplicate-value': {
    severity: 'error',
    meaning: 'A name, port or other value that must be unique in its list appears twice.',
    remedy: 'Remove one of the two, or make them differ.',
  },
  'forbidden-field': {
    severity: 'error',
    meaning: 'The API server does not allow this field here, or not together with another.',
    remedy: 'Remove the field, or change the one that it conflicts with.',
  },
  'undeclared-name': {
    severity: 'error',
    meaning: 'A field refers to a volume, claim or container that the same pod does not declare.',
    remedy: 'Correct the name, or declare what it refers to.',
  },
  'selector-mismatch': {
    severity: 'error',
    meaning: "A workload's selector does not select the pods that its own template makes.",
    remedy: "Give the pod template's metadata every label that the selector asks for.",
  },
  'invalid-expression': {
    severity: 'error',
    meaning: 'A CEL expression in a webhook, an admission policy or a device selector does not compile.',
    remedy:
      'Correct the expression. A field of `object` has no known type, so compare it, or convert it with `string()`.',
  },
} satisfies CatalogueSection;
