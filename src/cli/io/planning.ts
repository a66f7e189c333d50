// What the commands that plan have in common.
import { decodePlanFile } from '../../formats/decode.ts';
import { PlanningError } from '../../plan/api/planning.ts';
import { EXIT } from './exit.ts';
import { printProgress, printResult, wantsJson } from './output.ts';
import { readBytes } from './plan-file.ts';

export async function readText(file: string): Promise<string> {
  return decodePlanFile(await readBytes(file));
}

export async function readTask(argument: string): Promise<string> {
  return argument === '-' ? readText('-') : argument;
}

/** Prints the model's raw answer and its faults. Any other error is rethrown. */
export function reportPlanningError(error: unknown): void {
  if (!(error instanceof PlanningError)) throw error;
  const { code, message: detail, raw, faults } = error;
  printProgress(`planhold: ${detail} [${code}]`);
  for (const fault of faults) printProgress(`- ${fault}`);
  // The raw answer goes to stderr, so that a script cannot mistake it for a plan.
  if (wantsJson()) printResult({ code, detail, raw, faults }, () => '');
  else if (raw) printProgress(`The model's last answer:\n${raw}`);
  process.exitCode = code === 'invalid_answer' ? EXIT.badInput : EXIT.error;
}
