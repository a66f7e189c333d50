import type { Command } from 'commander';
import type { ListOptions } from '../../client/api.ts';
import type { PlanSummary } from '../../plan/model/schema.ts';
import { parseCount } from '../io/options.ts';
import { printProgress, printResult } from '../io/output.ts';
import { connectClient } from '../local-server/connect-client.ts';

function row({ id, status, imported, progress, project, title }: PlanSummary): string {
  const done = `${progress.completed}/${progress.total - progress.cancelled - progress.replaced}`;
  return `${id}  ${(imported ? 'imported' : status).padEnd(17)}  ${done.padStart(7)}  ${title.replace(/\s+/g, ' ')}${project ? `  (${project})` : ''}`;
}

export function define(command: Command): void {
  command
    .description('list plans, newest first')
    .argument(
      '[words...]',
      "words that must occur in its names, goal or step titles; with a reviewer's token, also its run",
    )
    .option('--status <status>', 'only plans with this status')
    .option('--project <name>', 'only plans of this project')
    .option('--agent <name>', 'only plans of this agent')
    .option('--from <day>', 'only from this day or time on')
    .option('--to <day>', 'only up to this day or time')
    .option('--archived', 'list archived plans only')
    .option('--include-archived', 'list archived plans too')
    .option('--limit <count>', 'how many (default: 50)', parseCount)
    .option('--cursor <cursor>', 'continue from an earlier page')
    .action(async (words: string[], options: ListOptions) => {
      const page = await (await connectClient()).list({ ...options, q: words.join(' ') || undefined });
      printResult(page, () => page.plans.map(row).join('\n') || 'No plans.');
      if (page.nextCursor) printProgress(`There are more: add --cursor ${page.nextCursor}`);
    });
}
