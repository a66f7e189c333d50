import { Argument, type Command } from 'commander';
import { DEMO_NAMES, type DemoName } from '../../plan/record/demo-project.ts';
import { exitForNext } from '../io/exit.ts';
import { parseSeconds } from '../io/options.ts';
import { printProgress, printResult } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';
import { readServerRecord } from '../local-server/home.ts';
import { startDemo } from '../local-server/start-demo.ts';

export function define(command: Command): void {
  command
    .description('watch a sample agent work through a plan that you review')
    .addArgument(
      new Argument(
        '[story]',
        "a database migration, a coding task, a robot's mission, or real edits in a temporary repository",
      )
        .choices(DEMO_NAMES)
        .default('migration'),
    )
    .option('--auto', 'approve automatically and show it as a presentation, on a temporary server')
    .option('--pace <seconds>', 'how long a step takes (default: 1.5, or 3 with --auto)', parseSeconds)
    .option('--no-open', 'open no browser')
    .action(
      async (
        name: DemoName,
        { auto, pace = auto ? 3 : 1.5, open }: { auto?: boolean; pace?: number; open: boolean },
      ) => {
        if (auto) return (await import('../local-server/auto-demo.ts')).runAutoDemo(name, pace * 1000, open);
        const client = await connectClient();
        // Without a listener, a signal would end the process before it has removed its temporary files.
        for (const [signal, code] of [
          ['SIGINT', 130],
          ['SIGTERM', 143],
        ] as const)
          process.once(signal, () => process.exit(code));
        const { plan, root, play } = await startDemo(client, name);
        if (root) printProgress(`The repository is ${root}, until the demo ends.`);
        printProgress(`A sample agent submitted "${plan.title}" and waits for your review: ${plan.url}`);
        const server = process.env.PLANHOLD_URL ? undefined : readServerRecord();
        if (server) {
          const { offerSignInTo, HOW_TO_SIGN_IN } = await import('../local-server/sign-in.ts');
          if (!(await offerSignInTo(server, { open, next: `/plans/${plan.id}` }))) printProgress(HOW_TO_SIGN_IN);
        }
        const end = await play({ stepMs: pace * 1000, onProgress: printProgress });
        printResult({ id: plan.id, ...end }, () => `The plan is ${end.status}: ${end.url}`);
        process.exitCode = exitForNext(end);
      },
    );
}
