import { type Command, Option } from 'commander';
import { DEPTHS } from '../../plan/model/content.ts';
import { readBytes, withOrigin, withPlanFile } from '../io/plan-file.ts';
import { printStored, type SubmissionOptions, submitFile } from './shared/submission.ts';

export function define(command: Command): void {
  withOrigin(withPlanFile(command))
    .description('submit a plan and print its id; it does not wait')
    .addOption(new Option('--depth <depth>', 'a deep plan is held until it is approved').choices(DEPTHS))
    .action(async (file: string, options: SubmissionOptions) => {
      printStored((await submitFile(file, await readBytes(file), options)).plan);
    });
}
