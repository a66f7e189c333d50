import { type Command, Option } from 'commander';
import type { Role } from '../../plan/model/schema.ts';
import type { Member } from '../../plan/model/team.ts';
import { printProgress, printResult } from '../io/output.ts';
import { asAdmin } from '../local-server/admin-client.ts';

const PEOPLE = ['reviewer', 'viewer', 'admin'];

function row({ id, name, role, kind, project, revokedAt }: Member): string {
  const notes = [project && `only ${project}`, revokedAt && 'revoked'].filter(Boolean).join(', ');
  return `${id}  ${role.padEnd(8)}  ${kind.padEnd(7)}  ${name}${notes && `  (${notes})`}`;
}

export function define(command: Command): void {
  command.description('make, list and revoke named tokens, and invite people');

  command
    .command('create <name>')
    .description('make a token and print it; it is not shown again')
    .addOption(new Option('--role <role>').choices(['agent', ...PEOPLE]).default('agent'))
    .option('--project <name>', "limit an agent's token to this project")
    .action((name: string, options: { role: Role; project?: string }) =>
      asAdmin(options.role !== 'agent', async (team) => {
        const made = await team.createToken({ name, ...options });
        printProgress(row(made.member));
        printResult(made, () => made.token);
      }),
    );

  command
    .command('invite <name>')
    .description('print a link with which a person signs in; it works once, for seven days')
    .addOption(new Option('--role <role>').choices(PEOPLE).default('reviewer'))
    .action((name: string, { role }: { role: Role }) =>
      asAdmin(true, async (team) => {
        const made = await team.invite({ name, role });
        printProgress(row(made.member));
        printResult(made, () => made.link);
      }),
    );

  command
    .command('list')
    .description('list tokens and people')
    .action(() =>
      asAdmin(false, async (team) => {
        const members = await team.members();
        printResult({ members }, () => members.map(row).join('\n') || 'No named tokens or people.');
      }),
    );

  command
    .command('revoke <id>')
    .description("end a token's or a person's access at once")
    .action((id: string) =>
      asAdmin(true, async (team) => {
        const member = await team.revoke(id);
        printResult(member, () => row(member));
      }),
    );
}
