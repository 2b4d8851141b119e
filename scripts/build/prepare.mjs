// npm runs this to build the package. For `npm install --global` from a git URL it leaves the build's tools out.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Standard output stays empty: `npm pack` prints the name of its tarball there, for scripts to read.
const run = (command) => execSync(command, { stdio: ['ignore', 2, 2] });

if (!existsSync('node_modules/esbuild'))
  run('npm ci --global=false --prefix=. --include=dev --ignore-scripts --dry-run=false --no-audit --no-fund');
run('npm run --global=false --prefix=. build -- --package');
