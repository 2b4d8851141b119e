import { printableJson } from './printable.js';
import type { Format } from './report.js';

export const formatJson: Format = ({ diagnostics, summary: { objects, errors, warnings, notes } }) =>
  printableJson({
    diagnostics: diagnostics.map(({ severity, code, message, hint, file, line, column, object, path }) => {
      return { severity, code, message, hint, file, line, column, object, path };
    }),
    summary: { objects, errors, warnings, notes },
  });
