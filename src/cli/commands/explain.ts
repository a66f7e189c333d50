import { type Command, Option } from 'commander';
import { type Inspection, inspectLine } from '../../agents/hook/inspect-line.ts';
import type { Hazard, ShellContext } from '../../shell/analysis.ts';
import { shellLine } from '../../shell/quote.ts';
import { printResult } from '../io/output.ts';

function describeHazard(line: string, { effect, kind, rule, target, span, script, lost }: Hazard): string[] {
  return [
    '',
    `  ${span ? line.slice(...span) : line}`,
    `  ${effect}`,
    ...(script ? [`  In ${script.path}: ${script.line}`] : []),
    ...(target ? [`  Target: ${target}`] : []),
    ...(lost ? ['  It would lose:', ...lost.map((path) => `    ${path}`)] : []),
    `  Rule: ${kind}/${rule}`,
  ];
}

function describe(line: string, { changes, hazards, commands, isOpaque }: Inspection): string {
  if (hazards.length > 0)
    return ['It waits for a confirmation.', ...hazards.flatMap((hazard) => describeHazard(line, hazard))].join('\n');
  if (!changes) return 'It only reads, so it goes on even while a plan is held.';
  const programs = new Set(
    commands.filter((command) => command.changes && !command.script).map(({ program }) => program),
  );
  const why = isOpaque
    ? 'Planhold cannot tell all that it runs.'
    : programs.size > 0
      ? `Not known only to read: ${[...programs].join(', ')}.`
      : 'It writes a file, sets up its shell or goes through a program that may change something.';
  return `It changes something, so it is refused while a plan is held. No rule asks for a confirmation.\n${why}`;
}

export function define(command: Command): void {
  command
    .description(
      'say whether a shell line reads, changes or waits for a confirmation, and by which rule; it runs nothing',
    )
    .argument('<command...>', 'after --: the line in quotes, or its words')
    .addOption(
      new Option('--shell <name>', 'the shell that would run it')
        .choices(['bash', 'powershell', 'cmd'])
        .default('bash'),
    )
    .action(async (words: string[], { shell }: { shell: ShellContext['dialect'] }) => {
      const line = words.length === 1 ? words.join('') : shellLine(words);
      const found = await inspectLine(line, process.cwd(), process.cwd(), shell);
      const verdict = found.hazards.length > 0 ? 'waits' : found.changes ? 'changes' : 'reads';
      const hazards = found.hazards.map(({ discard: _, ...hazard }) => hazard);
      printResult({ command: line, verdict, ...found, hazards }, () => describe(line, found));
    });
}
