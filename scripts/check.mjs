// The quick loop: npm run check -- [PATH…]. It stops at the first part that fails.
import { install, orExit, runTool } from './setup.mjs';

const shown = { stdio: 'inherit' };
install();
orExit(runTool('@biomejs/biome', ['check', '--error-on-warnings', '.'], shown), 'Lint');
orExit(runTool('typescript', ['-p', 'tsconfig.json'], shown), 'The type check');
orExit(runTool('knip', [], shown), 'The search for unused code');
orExit(runTool('vitest', ['run', ...process.argv.slice(2)], shown), 'A unit test');
