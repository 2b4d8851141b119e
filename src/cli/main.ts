import { run } from './program.js';
import { SCREENING_ARGUMENT } from './threads/settings.js';

if (process.argv[2] === SCREENING_ARGUMENT) {
  void import('./threads/screening-thread.js').then(({ serveScreening }) => serveScreening());
} else {
  void run(process.argv.slice(2)).then((status) => {
    process.exitCode = status;
    // All is written by now, but for a Windows console. Tidying up the heap would only take time.
    if (process.platform !== 'win32') process.exit();
  });
}
