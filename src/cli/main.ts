#!/usr/bin/env node
import { createRequire } from 'node:module';
import type { Commands } from './program.ts';

// Only the command that is run is loaded: scripts and hooks call this on every step.
const COMMANDS: Commands = {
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
  triage: () => import('./commands/triage.ts'),
  plan: () => import('./commands/plan.ts'),
  mission: () => import('./commands/mission.ts'),
  list: () => import('./commands/list.ts'),
  show: () => import('./commands/show.ts'),
  export: () => import('./commands/export.ts'),
  import: () => import('./commands/import.ts'),
  share: () => import('./commands/share.ts'),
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

// A reader such as `head` may leave before the end. That changes no verdict, so the exit status stays.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const args = process.argv.slice(2);
// A hook runs on every tool call and these commands on every step, so each goes straight to one built file.
if (/^hook \w+$/.test(args.join(' '))) createRequire(import.meta.url)('./hook.cjs');
else if (/^(next|start|complete|fail)$/.test(args[0] ?? '')) createRequire(import.meta.url)('./steps.cjs');
else
  await (await import('./program.ts')).runProgram(
    COMMANDS,
    args,
    async () => (await import('../server/version.ts')).VERSION,
  );
