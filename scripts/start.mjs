import { build, install } from './setup.mjs';

install();
build();
// In this process, so that a signal to it reaches the server.
process.argv.splice(2, 0, 'serve');
await import('../dist/cli/main.js');
