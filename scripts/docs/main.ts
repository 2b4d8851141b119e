// `npm run docs` writes the pages that come from the code.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../support/project-root.js';
import { generatedPages } from './pages.js';

for (const [path, text] of Object.entries(generatedPages())) writeFileSync(join(PROJECT_ROOT, path), text);
