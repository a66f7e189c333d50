// A Codex rollout. It has most things twice: as the model saw them (`response_item`), and as events for the screen.
import { shellLine } from '../../shell/quote.ts';
import { CODEX_READS, PROPOSED_PLAN, planHandedOver } from './conventions.ts';
import {
  countIn,
  type Happening,
  parsedRow,
  type Row,
  rowIn,
  rowsIn,
  stringIn,
  type ToolEnded,
  type TranscriptReader,
  textIn,
  todosInProgress,
} from './happenings.ts';

const BOOKKEEPING = new Set(['compacted', 'world_state', 'token_usage_record']);
const SHELL = /^(?:exec_command|shell|shell_command|local_shell|container\.exec)$/;
const SHELL_FLAG = /^-(?:l?c|Command)$/;
/** Codex writes these in the user's name: `<environment_context>`, and the project's instructions. */
const NOT_TYPED = /^\s*(?:<[a-z]+(?:_[a-z]+)+[ >]|<skill>|# AGENTS\.md instructions)/;
/** In the lines above a command's output. */
const EXIT_CODE = /^(?:Exit code:|Process exited with code) (-?\d{1,9})$/m;
const OUTPUT_START = '\nOutput:\n';
const ABORTED = /aborted by user/;
const REFUSED = /rejected by user|blocked by PreToolUse hook/;
const PATCH_FAILED = /^apply_patch verification failed/;

/** `["bash", "-lc", "ls"]` is `ls`. */
function lineOf(command: unknown): string | undefined {
  if (!Array.isArray(command)) return stringIn(command);
  const words = command.map(String);
  return stringIn(words.length === 3 && SHELL_FLAG.test(words[1] ?? '') ? words[2] : shellLine(words));
}

function endWith(id: string, code: unknown, output: string): ToolEnded {
  if (!Number.isSafeInteger(code)) return { type: 'result', id, outcome: 'unknown', output };
  return { type: 'result', id, outcome: code === 0 ? 'ok' : 'failed', exitCode: code as number, output };
}

function endOf(id: string, text: string): ToolEnded {
  // Older versions wrap the output in JSON.
  const wrapped = text.startsWith('{"output":') ? parsedRow(text) : undefined;
  if (wrapped) return endWith(id, rowIn(wrapped.metadata).exit_code, textIn(wrapped.output));
  const at = text.indexOf(OUTPUT_START);
  const head = text.slice(0, at === -1 ? 300 : at);
  const code = EXIT_CODE.exec(head)?.[1];
  if (code) return endWith(id, Number(code), at === -1 ? text : text.slice(at + OUTPUT_START.length));
  const outcome = REFUSED.test(head)
    ? 'refused'
    : ABORTED.test(head)
      ? 'interrupted'
      : PATCH_FAILED.test(head)
        ? 'failed'
        : 'unknown';
  return { type: 'result', id, outcome, output: text };
}

export class CodexReader implements TranscriptReader {
  readonly agent = 'Codex';
  cwd?: string;
  private model?: string;
  /** Codex records no approval. A plan counts once the agent works on after it in a turn that is not for planning. */
  private proposed?: string;
  private isPlanning = false;
  private readonly called = new Set<string>();

  read({ type, payload }: Row): Happening[] | undefined {
    const item = rowIn(payload);
    if (type === 'response_item') return this.response(item);
    if (type === 'event_msg') return this.event(item);
    if (type !== 'session_meta' && type !== 'turn_context') return BOOKKEEPING.has(String(type)) ? [] : undefined;
    this.cwd = stringIn(item.cwd) ?? this.cwd;
    this.model = stringIn(item.model) ?? this.model;
    this.isPlanning = rowIn(item.collaboration_mode).mode === 'plan';
    return [];
  }

  private response(item: Row): Happening[] {
    const id = stringIn(item.call_id);
    if (item.type === 'message') return this.message(item);
    if (!id) return [];
    if (String(item.type).endsWith('_output')) return [endOf(id, textIn(item.output))];
    if (item.type === 'local_shell_call') return this.call(id, 'local_shell', rowIn(item.action));
    const name = stringIn(item.name);
    if (!name) return [];
    const input = item.type === 'custom_tool_call' ? { input: item.input } : parsedRow(textIn(item.arguments));
    return this.call(id, stringIn(item.namespace) ? `${item.namespace}__${name}` : name, input ?? {});
  }

  private message({ role, content }: Row): Happening[] {
    if (role === 'assistant') {
      const text = textIn(content);
      const plan = stringIn(PROPOSED_PLAN.exec(text)?.[1]?.trim());
      this.proposed = plan ?? this.proposed;
      return plan || !text ? [] : [{ type: 'said', text }];
    }
    const text = textIn(rowsIn(content).filter((part) => !NOT_TYPED.test(textIn(part.text))));
    if (role !== 'user' || !text.trim()) return [];
    const plan = planHandedOver(text)?.trim();
    if (plan) this.proposed = undefined;
    return [plan ? { type: 'plan', text: plan } : { type: 'prompt', text }];
  }

  private call(id: string, tool: string, input: Row): Happening[] {
    const found: Happening[] = [];
    if (this.proposed && !this.isPlanning) {
      found.push({ type: 'plan', text: this.proposed });
      this.proposed = undefined;
    }
    if (tool === 'update_plan') return [...found, todosInProgress(input.plan)];
    this.called.add(id);
    const command = SHELL.test(tool) ? lineOf(input.cmd ?? input.command) : undefined;
    const isPoll = tool === 'write_stdin' && !input.chars;
    const kind = command
      ? 'shell'
      : tool === 'apply_patch'
        ? 'write'
        : isPoll || CODEX_READS.test(tool)
          ? 'read'
          : 'other';
    return [...found, { type: 'call', id, tool, kind, input, command }];
  }

  private event(event: Row): Happening[] {
    if (event.type === 'turn_aborted') return [{ type: 'interrupt' }];
    if (event.type === 'item_completed') return this.completed(rowIn(event.item));
    if (event.type === 'exec_command_end')
      return this.completed({ ...event, type: 'CommandExecution', id: event.call_id });
    if (event.type !== 'token_count' || !event.info) return [];
    const { total_token_usage: total, last_token_usage: last } = rowIn(event.info);
    const { input_tokens, output_tokens } = rowIn(last);
    const usage = { model: this.model, inputTokens: countIn(input_tokens), outputTokens: countIn(output_tokens) };
    // A count is repeated when only the rate limits have changed.
    return [{ type: 'usage', reply: String(rowIn(total).total_tokens), usage }];
  }

  /** Only these events have the end of a command that outlasts its call, and what a script of the model's ran. */
  private completed(item: Row): Happening[] {
    const id = stringIn(item.id);
    const isCommand = item.type === 'CommandExecution';
    if (!id || (!isCommand && item.type !== 'FileChange')) return [];
    const patch = Object.keys(rowIn(item.changes)).map((path) => `*** Update File: ${path}`);
    const [tool, input] = isCommand
      ? ['exec_command', { cmd: item.command }]
      : ['apply_patch', { input: patch.join('\n') }];
    const start = this.called.has(id) ? [] : this.call(id, tool, input);
    const output = textIn(item.aggregated_output ?? item.stderr);
    if (item.status === 'declined') return [...start, { type: 'result', id, outcome: 'refused', output }];
    if (isCommand) return [...start, endWith(id, item.exit_code, output)];
    return [...start, { type: 'result', id, outcome: item.status === 'failed' ? 'failed' : 'ok', output }];
  }
}
