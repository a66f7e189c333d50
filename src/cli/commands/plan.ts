import { type Command, InvalidArgumentError, Option } from 'commander';
import type { TaskKind } from '../../plan/api/planning.ts';
import { DEPTHS } from '../../plan/model/content.ts';
import { parseCount, secondsOf, waitOption } from '../io/options.ts';
import { printProgress, printResult } from '../io/output.ts';
import { findInventory, withInventory, withOrigin } from '../io/plan-file.ts';
import { readTask, readText, reportPlanningError } from '../io/planning.ts';
import { describeStored, type SubmissionOptions, submitFile } from './shared/submission.ts';
import { awaitVerdict } from './shared/verdict.ts';

interface Options extends SubmissionOptions {
  kind?: TaskKind;
  ragContext?: string;
  specialistPrompt?: string;
  forceSchema: boolean;
  temperature?: number;
  maxTokens?: number;
  submit: boolean;
  wait?: number | true;
}

function parseTemperature(text: string): number {
  if (!/^\d*\.?\d+$/.test(text) || Number(text) > 2) throw new InvalidArgumentError('Give a number from 0 to 2.');
  return Number(text);
}

async function plan(task: string, options: Options): Promise<void> {
  const { planTask } = await import('../../planner/plan-task.ts');
  const { kind, depth, ragContext, specialistPrompt, forceSchema, temperature, maxTokens, wait } = options;
  const inventory = await findInventory('.', options);
  const { triage, text } = await planTask(
    { task: await readTask(task), kind, depth, context: ragContext && (await readText(ragContext)) },
    { inventory, specialistPrompt, forceSchema, temperature, maxTokens, onProgress: printProgress },
  );
  if (text === null) {
    printResult({ triage, text }, () => 'It needs no plan. To get one anyway, give --depth.');
    return;
  }
  if (!options.submit) return printResult({ triage, text }, () => text);
  const { client, plan: stored } = await submitFile('.', Buffer.from(text), options).catch((error) => {
    printProgress(`The plan could not be submitted. Here it is:\n${text}`);
    throw error;
  });
  if (wait !== undefined) return awaitVerdict(client, stored, secondsOf(wait));
  describeStored(stored);
  printResult({ triage, text, plan: stored }, () => text);
}

export function define(command: Command): void {
  withOrigin(withInventory(command))
    .description('have a model plan a task, print the plan and submit it')
    .argument('<task>', 'what is to be done, or - for standard input')
    .addOption(new Option('--kind <kind>', 'overrides what triage finds').choices(['general', 'coding']))
    .addOption(new Option('--depth <depth>', 'overrides what triage finds').choices(DEPTHS))
    .option('--rag-context <file>', 'extra context for the model')
    .option('--specialist-prompt <text>', 'replaces the system prompt')
    .option('--no-force-schema', 'accept a coding plan that breaks the rules of the decompose format')
    .option('--temperature <number>', '(default: 0.2)', parseTemperature)
    .option('--max-tokens <count>', '(default: 2000)', parseCount)
    .option('--no-submit', 'only print it')
    .addOption(waitOption('for the verdict'))
    .action((task: string, options: Options) => plan(task, options).catch(reportPlanningError));
}
