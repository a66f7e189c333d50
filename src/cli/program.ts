import { Command, CommanderError } from 'commander';
import { EXIT, reportError } from './io/exit.ts';

export type Commands = Record<string, () => Promise<{ define: (command: Command) => void }>>;

const EXIT_HELP = `
Exit status: 0 go ahead, 1 other error, 2 bad input or a plan with errors, 3 changes requested,
4 rejected, declined or cancelled, 5 still waiting.`;

async function parse(commands: Commands, args: string[], version?: () => Promise<string>): Promise<void> {
  const program = new Command('planhold')
    .description('See, change and approve what an AI agent is about to do.')
    .option('--json', 'print results as JSON')
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', EXIT_HELP)
    .exitOverride();
  const wanted = args.find((arg) => !arg.startsWith('-')) ?? '';
  const isKnown = Object.hasOwn(commands, wanted);
  if (!isKnown && version) program.version(await version());
  for (const [name, load] of Object.entries(commands)) {
    if (!isKnown || name === wanted) (await load()).define(program.command(name));
  }
  await program.parseAsync(args, { from: 'user' });
}

export async function runProgram(commands: Commands, args: string[], version?: () => Promise<string>): Promise<void> {
  try {
    await parse(commands, args, version);
  } catch (error) {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.go : EXIT.badInput;
    else process.exitCode = reportError(error);
  }
}
