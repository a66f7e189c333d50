import type { Command } from 'commander';
import { triage } from '../../planner/triage.ts';
import { printResult } from '../io/output.ts';
import { readTask } from '../io/planning.ts';

export function define(command: Command): void {
  command
    .description('say whether a task needs a plan, how deep, and why; it needs no model')
    .argument('<task>', 'what is to be done, or - for standard input')
    .action(async (task: string) => {
      const found = triage(await readTask(task));
      printResult(found, () => [found.level, ...found.reasons.map((reason) => `- ${reason}`)].join('\n'));
    });
}
