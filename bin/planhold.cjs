#!/usr/bin/env node
// The package's command. An install from git with scripts off has sources and no build, so the first run makes one.
const LAUNCH = `${__dirname}/../dist/cli/launch.cjs`;

if (!require('node:fs').existsSync(LAUNCH)) {
  // An agent runs the tool when its hook is slow or crashes, so a hook refuses at once, by the status that all obey.
  if (process.argv[2] === 'hook') {
    console.error('Planhold is not built yet, so this is refused. Ask the user to run: planhold --version');
    process.exit(2);
  }
  const script = `${__dirname}/../scripts/build-on-first-run.mjs`;
  // Standard input and output belong to the command that was asked for.
  const { status } = require('node:child_process').spawnSync(process.execPath, [script], { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(1);
}
require(LAUNCH);
