import { spawn } from 'node:child_process';
import { constants } from 'node:os';
import type { Command } from 'commander';
import { HeldPlan } from '../../client/held-plan.ts';
import { type ProgramCall, programCall } from '../../process/program-call.ts';
import { shellLine } from '../../shell/quote.ts';
import { parseSeconds, planIdIn, withPlanAndStep } from '../io/options.ts';
import { printProgress } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';
import { withCheckpoints } from './shared/with-checkpoints.ts';

interface Options {
  timeout?: number;
  worker?: string;
  evidence?: string;
}

const FORWARDED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const REPORT_MS = 60_000;

class CommandFailed extends Error {
  readonly status: number;

  constructor(message: string, status: number) {
    super(message);
    this.status = status;
  }
}

/** Runs the command without a shell, so that exactly the confirmed words run. */
function execute(program: string, { file, args, options }: ProgramCall): Promise<void> {
  const child = spawn(file, args, { ...options, stdio: 'inherit' });
  const forward = (signal: NodeJS.Signals): void => {
    // A terminal sends Ctrl-C to the command too, and many programs take a second one as "stop at once".
    if (signal === 'SIGINT' && process.stdin.isTTY) return;
    // Windows can only end a process.
    child.kill(process.platform === 'win32' ? 'SIGTERM' : signal);
  };
  for (const signal of FORWARDED_SIGNALS) process.on(signal, forward);
  return new Promise<void>((resolve, reject) => {
    child.on('error', ({ code, message }: NodeJS.ErrnoException) =>
      reject(new CommandFailed(`${program} could not be started: ${message}`, code === 'ENOENT' ? 127 : 126)),
    );
    child.on('exit', (status, signal) => {
      if (signal) reject(new CommandFailed(`${program} was ended by ${signal}.`, 128 + constants.signals[signal]));
      else if (status !== 0) reject(new CommandFailed(`${program} exited with status ${status}.`, status ?? 1));
      else resolve();
    });
  }).finally(() => {
    for (const signal of FORWARDED_SIGNALS) process.off(signal, forward);
  });
}

export function define(command: Command): void {
  withPlanAndStep(command)
    .argument('<command...>', 'the program and its arguments, after --')
    .description('wait until a step may start, run a command as its action, and record the result')
    .option('--timeout <seconds>', 'give up waiting after this long, with exit status 5', parseSeconds)
    .option('--worker <name>', 'who carries it out')
    .option('--evidence <text>', 'the evidence to record on success (default: the exit status)')
    .action(async (id: string, step: string, words: string[], { timeout, worker, evidence }: Options) => {
      const call = programCall(words);
      const client = await connectClient();
      const plan = new HeldPlan(client, planIdIn(id));
      const run = { plan: planIdIn(id), step, command: shellLine(words), worker };
      try {
        await plan.step(step, () => withCheckpoints(client, run, () => execute(words[0] ?? '', call)), {
          action: run.command,
          worker,
          seconds: timeout,
          onHold: printProgress,
          evidence: () => evidence ?? `${words[0]} exited with status 0.`,
          reportMs: REPORT_MS,
        });
      } catch (error) {
        if (!(error instanceof CommandFailed)) throw error;
        printProgress(`planhold: ${error.message}`);
        process.exitCode = error.status;
      }
    });
}
