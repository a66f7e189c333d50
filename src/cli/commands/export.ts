import { writeFileSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { PlanholdClient } from '../../client/api.ts';
import { MASK } from '../../plan/text/secrets/values.ts';
import { counted } from '../../plan/text/wording.ts';
import { planIdIn } from '../io/options.ts';
import { printProgress, printResult, wantsJson } from '../io/output.ts';
import { asPerson } from '../local-server/admin-client.ts';
import { connectClient } from '../local-server/connect-client.ts';

const PLAN_FILES = ['markdown', 'json', 'decompose-json', 'mermaid'];

interface ExportOptions {
  format: string;
  output?: string;
  mask: boolean;
  code?: boolean;
}

export function define(command: Command): void {
  const formats = ['html', 'report', 'pr', 'otlp', 'events', ...PLAN_FILES];
  command
    .description(
      "write a run as one HTML file, a report, a pull request's text, a trace or its events, or write the plan itself",
    )
    .argument('<plan>', "the plan's id or address")
    .addOption(new Option('--format <format>', 'what to write').choices(formats).default('markdown'))
    .option('-o, --output <file>', 'write to this file instead of standard output')
    .option('--no-mask', 'do not mask likely secrets')
    .option('--code', "include patches and failures' outputs in html, report or events (reviewers only)")
    .action(async (plan: string, { format, output, mask, code }: ExportOptions) => {
      const fetchWith = (client: PlanholdClient): Promise<string> =>
        client.export(planIdIn(plan), format, { mask, code });
      const text = await (format === 'events' || code ? asPerson(false, fetchWith) : fetchWith(await connectClient()));
      if (output) {
        writeFileSync(output, text);
        printResult({ format, file: output }, () => `Wrote ${output}.`);
      } else if (wantsJson() && !/^(?:otlp|events|.*json)$/.test(format)) printResult({ format, text }, () => text);
      else process.stdout.write(text);
      // The other formats include their own count of masked secrets.
      const masked = mask && PLAN_FILES.includes(format) ? text.split(MASK).length - 1 : 0;
      if (masked > 0) printProgress(`Masked ${counted(masked, 'likely secret')}.`);
      if (format === 'events') printProgress('This file is not masked, so it may contain secrets.');
    });
}
