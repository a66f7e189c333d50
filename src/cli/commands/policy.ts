import type { Command } from 'commander';
import { Problem } from '../../plan/model/problem.ts';
import type { Policy } from '../../plan/model/team.ts';
import { printResult } from '../io/output.ts';
import { asAdmin } from '../local-server/admin-client.ts';

async function readPolicy(file: string): Promise<Policy> {
  const text = await (await import('../io/planning.ts')).readText(file);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Problem('unreadable_file', `${file} is not JSON: ${(error as Error).message}.`);
  }
}

export function define(command: Command): void {
  command
    .description('print the policies, or replace one')
    .argument('[file]', 'the new policy as JSON, or - for standard input')
    .option('--project <name>', "replace this project's policy, not the server's")
    .action((file: string | undefined, { project }: { project?: string }) =>
      asAdmin(file !== undefined, async (team) => {
        const policies = await (file === undefined ? team.policies() : team.setPolicy(await readPolicy(file), project));
        printResult(policies, () => JSON.stringify(policies, null, 2));
      }),
    );
}
