#!/usr/bin/env node
import { createRequire } from 'node:module';
import type { Command } from 'commander';

interface CommandModule {
  define: (command: Command) => void;
}

// Only the command that is run is loaded: scripts and hooks call this on every step.
const COMMANDS: Record<string, () => Promise<CommandModule>> = {
  serve: () => import('./commands/serve.ts'),
  login: () => import('./commands/login.ts'),
  demo: () => import('./commands/demo.ts'),
  review: () => import('./commands/review.ts'),
  submit: () => import('./commands/submit.ts'),
  revise: () => import('./commands/revise.ts'),
  next: () => import('./commands/next.ts'),
  start: () => import('./commands/start.ts'),
  complete: () => import('./commands/complete.ts'),
  fail: () => import('./commands/fail.ts'),
  run: () => import('./commands/run.ts'),
  list: () => import('./commands/list.ts'),
  show: () => import('./commands/show.ts'),
  check: () => import('./commands/check.ts'),
  convert: () => import('./commands/convert.ts'),
  connect: () => import('./commands/connect.ts'),
  doctor: () => import('./commands/doctor.ts'),
  mcp: () => import('./commands/mcp.ts'),
  hook: () => import('./commands/hook.ts'),
  token: () => import('./commands/token.ts'),
  policy: () => import('./commands/policy.ts'),
  archive: () => import('./commands/archive.ts'),
  delete: () => import('./commands/delete.ts'),
  backup: () => import('./commands/backup.ts'),
  restore: () => import('./commands/restore.ts'),
  move: () => import('./commands/move.ts'),
  verify: () => import('./commands/verify.ts'),
};

const EXIT_HELP = `
Exit status: 0 go ahead, 1 other error, 2 bad input or a plan with errors, 3 changes requested,
4 rejected, declined or cancelled, 5 still waiting.`;

async function main(program: Command, args: string[]): Promise<void> {
  program
    .description('See, change and approve what an AI agent is about to do.')
    .option('--json', 'print results as JSON')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', EXIT_HELP)
    .exitOverride();
  const wanted = args.find((arg) => !arg.startsWith('-')) ?? '';
  const isKnown = Object.hasOwn(COMMANDS, wanted);
  if (!isKnown) program.version((await import('../server/version.ts')).VERSION);
  for (const [name, load] of Object.entries(COMMANDS)) {
    if (!isKnown || name === wanted) (await load()).define(program.command(name));
  }
  await program.parseAsync(args, { from: 'user' });
}

// A reader such as `head` may leave before the end. That changes no verdict, so the exit status stays.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

async function runCommand(args: string[]): Promise<void> {
  const [{ Command, CommanderError }, { EXIT, reportError }] = await Promise.all([
    import('commander'),
    import('./exit.ts'),
  ]);
  try {
    await main(new Command('planhold'), args);
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.go : EXIT.badInput;
    else process.exitCode = reportError(error);
  }
}

const args = process.argv.slice(2);
// A hook runs on every tool call, so it goes straight to its one built file.
if (/^hook \w+$/.test(args.join(' '))) createRequire(import.meta.url)('./hook.cjs');
else await runCommand(args);
