// Claude Code's transcript. Rows are read in the file's order: their links branch, and their times can step back.
import { CLAUDE_READS, planHandedOver } from './conventions.ts';
import {
  countIn,
  type Happening,
  type Row,
  rowIn,
  rowsIn,
  stringIn,
  type ToolCalled,
  type ToolEnded,
  type TranscriptReader,
  textIn,
  todosInProgress,
} from './happenings.ts';

const BOOKKEEPING = new Set([
  'system',
  'summary',
  'file-history-snapshot',
  'attachment',
  'custom-title',
  'ai-title',
  'agent-name',
  'last-prompt',
  'permission-mode',
  'pr-link',
]);
const SHELL = /^(?:Bash|PowerShell)$/;
const WRITE = /^(?:Write|Edit|MultiEdit|NotebookEdit)$/;
/** Claude Code writes these in the user's name. */
const NOT_TYPED = /^\s*<(?:task-notification|local-command-|system-reminder|bash-std|teammate-message)/;
const EDITOR_CONTEXT = /<(ide_\w+|system-reminder)>[\s\S]*?<\/\1>/g;
const SLASH_COMMAND = /<command-name>([^<]*)<\/command-name>(?:[\s\S]*<command-args>([\s\S]*)<\/command-args>)?/;
const INTERRUPTED = '[Request interrupted by user';
const REFUSED = /^(?:The user doesn't want to|Permission (?:to|for) .* denied|PreToolUse:\S+ hook)/;
const EXIT_CODE = /^Exit code (\d{1,9})\s*/;
const TASK_CREATED = /^Task #(\w+) created/;
const APPROVED_TEXT = /^## Approved Plan[^\n]*\n([\s\S]+)/m;

function typedIn(text: string): string | undefined {
  const [, command, args = ''] = (text.startsWith('<command-') && SLASH_COMMAND.exec(text)) || [];
  const typed = command ? `${command} ${args}` : text.replace(EDITOR_CONTEXT, '');
  return NOT_TYPED.test(typed) ? undefined : stringIn(typed.trim());
}

function endOf(id: string, { is_error, content }: Row): ToolEnded {
  const output = textIn(content);
  const ended = { type: 'result', id, output } as const;
  if (!is_error) return { ...ended, outcome: 'ok' };
  if (REFUSED.test(output)) return { ...ended, outcome: 'refused' };
  if (output.includes(INTERRUPTED)) return { ...ended, outcome: 'interrupted' };
  const [status = '', code] = EXIT_CODE.exec(output) ?? [];
  return {
    ...ended,
    outcome: 'failed',
    exitCode: code ? Number(code) : undefined,
    output: output.slice(status.length),
  };
}

export class ClaudeReader implements TranscriptReader {
  readonly agent = 'Claude Code';
  cwd?: string;
  /** The calls whose meaning depends on their result, by id. */
  private readonly awaited = new Map<string, ToolCalled>();
  private readonly tasks = new Map<string, string>();
  private readonly begun = new Set<string>();
  /** What was typed in mid-turn is written again if it is still queued when the turn ends. */
  private readonly queued = new Set<string>();

  read(row: Row): Happening[] | undefined {
    const worker = row.isSidechain ? (stringIn(row.agentId) ?? 'sub-agent') : undefined;
    if (!worker) this.cwd = stringIn(row.cwd) ?? this.cwd;
    if (row.type === 'user' || row.type === 'assistant') return this.message(row, worker);
    if (row.type === 'queue-operation') return this.aside(row);
    if (row.type !== 'progress') return BOOKKEEPING.has(String(row.type)) ? [] : undefined;
    const { type, message, agentId } = rowIn(row.data);
    return type === 'agent_progress' ? this.message(rowIn(message), stringIn(agentId) ?? 'sub-agent') : [];
  }

  private aside({ operation, content }: Row): Happening[] {
    const text = operation === 'enqueue' ? typedIn(textIn(content)) : undefined;
    if (!text || planHandedOver(text) !== undefined) return [];
    this.queued.add(text);
    return [{ type: 'prompt', text, isAside: true }];
  }

  private message(row: Row, worker: string | undefined): Happening[] {
    const { id, model, usage, content } = rowIn(row.message);
    const parts = rowsIn(content);
    const text = worker || row.isMeta || row.isCompactSummary || model === '<synthetic>' ? '' : textIn(content);
    if (row.type === 'user')
      return [...parts.flatMap((part) => this.result(part, rowIn(row.toolUseResult))), ...this.prompt(text)];
    const found: Happening[] = text.trim() ? [{ type: 'said', text }] : [];
    if (usage && model !== '<synthetic>' && !worker) {
      const { input_tokens, cache_creation_input_tokens, cache_read_input_tokens, output_tokens } = rowIn(usage);
      const inputTokens =
        countIn(input_tokens) + countIn(cache_creation_input_tokens) + countIn(cache_read_input_tokens);
      found.push({
        type: 'usage',
        reply: String(id),
        usage: { model: stringIn(model), inputTokens, outputTokens: countIn(output_tokens) },
      });
    }
    return [...found, ...parts.flatMap((part) => this.call(part, worker))];
  }

  private prompt(text: string): Happening[] {
    if (text.startsWith(INTERRUPTED)) return [{ type: 'interrupt' }];
    const typed = typedIn(text);
    if (!typed || this.queued.delete(typed)) return [];
    const plan = planHandedOver(typed)?.trim();
    return [plan ? { type: 'plan', text: plan } : { type: 'prompt', text: typed }];
  }

  private call(part: Row, worker: string | undefined): Happening[] {
    const [id, tool, input] = [stringIn(part.id), stringIn(part.name), rowIn(part.input)];
    if (part.type !== 'tool_use' || !id || !tool) return [];
    if (tool === 'TodoWrite') return worker ? [] : [todosInProgress(input.todos)];
    const command = SHELL.test(tool) ? stringIn(input.command) : undefined;
    const kind = command ? 'shell' : WRITE.test(tool) ? 'write' : CLAUDE_READS.test(tool) ? 'read' : 'other';
    const call: ToolCalled = { type: 'call', id, tool, kind, input, command, worker };
    if (tool === 'ExitPlanMode' || tool === 'TaskCreate') this.awaited.set(id, call);
    if (tool === 'ExitPlanMode') return [];
    return tool === 'TaskUpdate' ? [call, this.updateTask(input)] : [call];
  }

  private updateTask({ taskId, status, subject }: Row): Happening {
    const id = String(taskId);
    if (stringIn(subject)) this.tasks.set(id, String(subject));
    if (status === 'in_progress') this.begun.add(id);
    else if (status) this.begun.delete(id);
    return { type: 'todos', titles: [...this.begun].flatMap((task) => this.tasks.get(task) ?? []) };
  }

  private result(part: Row, details: Row): Happening[] {
    const id = stringIn(part.tool_use_id);
    if (part.type !== 'tool_result' || !id) return [];
    const ended = endOf(id, part);
    const call = this.awaited.get(id);
    this.awaited.delete(id);
    if (call?.tool === 'ExitPlanMode') {
      // The result has the plan as the user edited it.
      const text = stringIn(details.plan) ?? stringIn(call.input.plan) ?? APPROVED_TEXT.exec(ended.output)?.[1];
      return text && ended.outcome === 'ok' ? [{ type: 'plan', text }] : [];
    }
    const [task, title] = [call && TASK_CREATED.exec(ended.output)?.[1], stringIn(call?.input.subject)];
    if (task && title) this.tasks.set(task, title);
    return [ended];
  }
}
