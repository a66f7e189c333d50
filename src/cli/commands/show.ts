import type { Command } from 'commander';
import { commentLine } from '../../plan/views/next-message.ts';
import { describePlan, statusLine } from '../io/describe.ts';
import { parseCount, planIdIn } from '../io/options.ts';
import { printResult } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';

export function define(command: Command): void {
  command
    .description('print a plan and its progress')
    .argument('<plan>', "the plan's id or address")
    .option('--at <seq>', 'as it was after this event', parseCount)
    .action(async (id: string, { at }: { at?: number }) => {
      const plan = await (await connectClient()).plan(planIdIn(id), { at });
      printResult(
        plan,
        () => `${describePlan(plan, statusLine(plan))}\n\n${plan.comments.map(commentLine).join('\n')}`,
      );
    });
}
