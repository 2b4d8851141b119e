import { commandsPage } from './commands.js';
import { diagnosticsPage } from './diagnostics.js';
import { mappingPage } from './mapping.js';

const NOTICE = '<!-- Written by `npm run docs` from scripts/docs. Edit it there. -->\n\n';

/** The text of each generated page, by its path from the project's root. */
export function generatedPages(): Record<string, string> {
  return {
    'docs/commands.md': NOTICE + commandsPage(),
    'docs/diagnostics.md': NOTICE + diagnosticsPage(),
    'docs/mapping.md': NOTICE + mappingPage(),
  };
}
