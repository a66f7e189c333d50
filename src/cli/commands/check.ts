import type { Command } from 'commander';
import { counted } from '../../plan/text/wording.ts';
import { describePlan } from '../io/describe.ts';
import { exitForFindings } from '../io/exit.ts';
import { printResult } from '../io/output.ts';
import { type PlanFileOptions, withPlanFile } from '../io/plan-file.ts';

export function define(command: Command): void {
  withPlanFile(command)
    .description('read a plan file and say what is wrong with it; needs no server')
    .action(async (file: string, options: PlanFileOptions) => {
      const plan = await (await import('../io/read-offline.ts')).readOffline(file, options);
      const subtitle = `${plan.source.format}, ${plan.depth}, ${counted(plan.progress.total, 'step')}`;
      printResult(plan, () => describePlan(plan, subtitle));
      process.exitCode = exitForFindings(plan.findings);
    });
}
