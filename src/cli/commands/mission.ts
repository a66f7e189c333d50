import { type Command, InvalidArgumentError, Option } from 'commander';
import { projectName } from '../../agents/hook/project.ts';
import { commandWords, commandWorld, type WorldCommands } from '../../mission/command-world.ts';
import type { MissionResult } from '../../mission/runner.ts';
import { DEPTHS } from '../../plan/model/content.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { Depth } from '../../plan/model/schema.ts';
import { findModelSettings } from '../../planner/settings.ts';
import { EXIT } from '../io/exit.ts';
import { parseCount, parseSeconds, planIdIn } from '../io/options.ts';
import { printProgress, printResult } from '../io/output.ts';
import { type OriginOptions, withOrigin } from '../io/plan-file.ts';
import { readTask, reportPlanningError } from '../io/planning.ts';
import { connectClient } from '../local-server/connect-client.ts';
import { machineName } from '../local-server/home.ts';

const PLAN_ID_OR_URL = /^(?:\w[\w-]*|https?:\/\/\S+)$/;

interface Options extends OriginOptions, Partial<Record<keyof WorldCommands | 'world', string>> {
  jobs: number;
  depth?: Depth;
  maxSteps?: number;
  maxAttempts?: number;
  timeout?: number;
  actionTimeout?: number;
  model: boolean;
}

const EXITS: Record<MissionResult['outcome'], number> = {
  completed: EXIT.go,
  waiting: EXIT.waiting,
  changes_requested: EXIT.changesRequested,
  declined: EXIT.refused,
  rejected: EXIT.refused,
  cancelled: EXIT.refused,
};

function parsePositive(text: string): number {
  if (parseCount(text) === 0) throw new InvalidArgumentError('Give 1 or more.');
  return Number(text);
}

function commandsIn(options: Options): WorldCommands {
  const find = (name: keyof WorldCommands): string[] | undefined => {
    const line = options[name];
    return line ? commandWords(line) : options.world ? [...commandWords(options.world), name] : undefined;
  };
  const [objects, act, check] = [find('objects'), find('act'), find('check')];
  if (objects && act && check)
    return { objects, act, check, substitute: find('substitute'), progress: find('progress') };
  throw new Problem(
    'invalid_request',
    'A mission needs --objects, --act and --check, or one --world that does all three.',
  );
}

async function mission(argument: string, options: Options): Promise<void> {
  const world = commandWorld(commandsIn(options));
  const { runMission } = await import('../../mission/run-mission.ts');
  // A single word counts as a plan's id. Otherwise a mistyped id would be carried out as a goal.
  const isPlan = PLAN_ID_OR_URL.test(argument);
  const stopping = new AbortController();
  // Aborting also ends the commands that the mission started.
  process.once('SIGTERM', () => stopping.abort(new Error('Stopped. Run the same command again to resume.')));
  const result = await runMission(isPlan ? { plan: planIdIn(argument) } : { goal: await readTask(argument) }, {
    ...options,
    world,
    machine: machineName(),
    signal: stopping.signal,
    client: await connectClient(),
    model: options.model && !isPlan ? findModelSettings() : undefined,
    project: options.project ?? projectName(),
    agent: options.agent ?? (process.env.PLANHOLD_AGENT_NAME || undefined),
    waitSeconds: options.timeout,
    actionSeconds: options.actionTimeout,
    onProgress: printProgress,
  });
  printResult(result, () => result.message);
  process.exitCode = EXITS[result.outcome];
}

export function define(command: Command): void {
  withOrigin(command)
    .description('split a goal into subtasks, carry each out and verify it; run again, it resumes')
    .argument('<goal>', "the goal, or an existing plan's id or address")
    .option('--objects <command>', "prints the scene's objects")
    .option('--act <command>', 'carries out an action; exit status 77 is a final refusal')
    .option('--check <command>', 'exits with 0 if a condition holds, and 1 if not')
    .option('--substitute <command>', 'prints another action for one that failed')
    .option('--progress <command>', 'prints how far an action has come')
    .option('--world <command>', 'one program for those five commands; its last argument says which')
    .option('--jobs <count>', 'how many steps may run at once', parsePositive, 1)
    .addOption(new Option('--depth <depth>', 'a deep plan is held until it is approved').choices(DEPTHS))
    .option(
      '--max-attempts <count>',
      'how often a subtask may fail before a person takes over (default: 3)',
      parsePositive,
    )
    .option('--max-steps <count>', 'how many step starts are allowed before a person takes over', parsePositive)
    .option('--timeout <seconds>', 'give up waiting for a person after this long, with exit status 5', parseSeconds)
    .option('--action-timeout <seconds>', 'end a command after this long (default: 600)', parseSeconds)
    .option('--no-model', 'split the goal with built-in rules, even if a model is set')
    .action((argument: string, options: Options) => mission(argument, options).catch(reportPlanningError));
}
