import { type Command, Option } from 'commander';
import { WRITE_FORMATS, type WriteFormat, writePlan } from '../../formats/index.ts';
import { exitForFindings } from '../io/exit.ts';
import { printProgress, printResult, wantsJson } from '../io/output.ts';
import { type PlanFileOptions, withPlanFile } from '../io/plan-file.ts';
import { readOffline } from '../io/read-offline.ts';

export function define(command: Command): void {
  withPlanFile(command)
    .description('write a plan file in another format; needs no server')
    .addOption(new Option('--to <format>', 'the format to write').choices(WRITE_FORMATS).makeOptionMandatory())
    .action(async (file: string, { to, ...options }: PlanFileOptions & { to: WriteFormat }) => {
      const plan = await readOffline(file, options);
      const text = writePlan(plan, to);
      // A terminal gets control characters made visible; a file or pipe gets the text as it is.
      if (wantsJson() || process.stdout.isTTY)
        printResult(to.endsWith('json') ? JSON.parse(text) : { format: to, text }, () => text);
      else process.stdout.write(text);
      for (const { severity, code, message } of plan.findings) {
        if (severity === 'error' || code === 'unknown_dependency' || code === 'wrong_encoding')
          printProgress(`${severity}: ${message} [${code}]`);
      }
      process.exitCode = exitForFindings(plan.findings);
    });
}
