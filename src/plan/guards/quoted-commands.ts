// Which commands a step's text quotes.
import { analyse } from '../../shell/analyse.ts';
import type { SimpleCommand } from '../../shell/analysis.ts';
import type { StepContent } from '../model/step-fields.ts';

export interface QuotedCommand {
  /** The quoted line that it is part of. */
  line: string;
  command: SimpleCommand;
  /** The rule that finds it hazardous. */
  rule?: string;
}

/** The language and the body of a fenced block. */
const FENCE = /^[ \t]*(`{3,}|~{3,})[ \t]*([\w-]*)[^\n]*\n([\s\S]*?)^[ \t]*\1/gm;
const CODE_SPAN = /`([^`\n]+)`/g;
const SHELL_LANGUAGE = /^(?:|sh|bash|zsh|shell|shell-session|console|terminal|powershell|pwsh|ps1|cmd|bat|sql|text)$/i;
const PROMPT = /^[ \t]*\$ /gm;
/** `<version>` stands for any word. */
const PLACEHOLDER = /<[a-z][\w -]{0,40}(?<! )>/gi;
const SQL_STATEMENT =
  /^(?:drop (?:table|database|schema)|truncate|delete from|update \S+ set|alter table|insert into)\s/i;
/** A single word is a command only if it is a script: `./send` or `send.sh`, but not `users` or `src/store.js`. */
const SCRIPT = /^\.{1,2}[\\/]|\.(?:sh|bash|ps1|bat|cmd)$/;
const PROGRAM_NAME = /^\w[\w.+-]*$/;
/** `total = 0` and `id: 4` are code or data. */
const NOT_AN_ARGUMENT = /^(?:[=:+*{]|[=!-][=>]+)$/;
/** An MCP tool or a function, such as `send_mail`. */
const TOOL_NAME = /^\w[\w:-]*_[\w:-]+$/;

function quotedTexts({ title, description, tool }: StepContent): string[] {
  const blocks: string[] = [];
  const prose = `${title}\n${description}`.replace(FENCE, (_block, _fence, language: string, body: string) => {
    if (SHELL_LANGUAGE.test(language)) blocks.push(body.replace(PROMPT, ''));
    return '';
  });
  const spans = [...prose.matchAll(CODE_SPAN)].map(([, text = '']) => text.replace(PROMPT, ''));
  return [...spans, ...blocks, tool?.replaceAll('`', '') ?? ''].map((text) => text.trim()).filter(Boolean);
}

function lineAround(text: string, [start, end]: SimpleCommand['span']): string {
  const lineEnd = text.indexOf('\n', end);
  return text.slice(text.lastIndexOf('\n', start) + 1, lineEnd === -1 ? undefined : lineEnd).trim();
}

/** The commands in `text` that are not reads. */
export function commandsIn(text: string): QuotedCommand[] {
  // The replacement keeps every offset.
  const { commands, hazards } = analyse(text.replace(PLACEHOLDER, (word) => '$'.padEnd(word.length, '_')));
  return commands.flatMap((command) => {
    const [start, end] = command.span;
    const rule = hazards.find(({ span }) => span && span[0] < end && start < span[1])?.rule;
    const isCommand =
      command.args.length > 0 ? !NOT_AN_ARGUMENT.test(command.args[0] ?? '') : SCRIPT.test(text.slice(start, end));
    const counts = rule !== undefined || (command.changes && isCommand && PROGRAM_NAME.test(command.program));
    return counts ? [{ line: lineAround(text, command.span), command, rule }] : [];
  });
}

const quotedBy = new WeakMap<StepContent, QuotedCommand[]>();

export function quotedCommands(step: StepContent): QuotedCommand[] {
  const quoted =
    quotedBy.get(step) ?? quotedTexts(step).flatMap((text) => (SQL_STATEMENT.test(text) ? [] : commandsIn(text)));
  quotedBy.set(step, quoted);
  return quoted;
}

export function quotedSql(step: StepContent): string[] {
  const statements = quotedTexts(step).flatMap((text) => text.split(';').map((part) => part.trim()));
  return statements.filter((statement) => SQL_STATEMENT.test(statement));
}

export function namedTool({ tool }: StepContent): string | undefined {
  return tool?.replaceAll('`', '').trim().match(TOOL_NAME)?.[0];
}
