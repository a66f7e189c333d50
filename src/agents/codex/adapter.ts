import { existsSync, readFileSync } from 'node:fs';
import { PROPOSED_PLAN } from '../../formats/transcripts/conventions.ts';
import type { Usage } from '../../plan/model/observed.ts';
import {
  type Adapter,
  contextReply,
  objectIn,
  onlyInforms,
  originOf,
  type Payload,
  permissionDenial,
  unknownEvent,
  useIn,
} from '../hook/adapter.ts';
import { afterUse, type Ending, endingOf } from '../hook/after-use.ts';
import { beforeUse } from '../hook/before-use.ts';
import { promptEvent } from '../hook/prompt.ts';
import { firstText, todosIn } from '../hook/tool-use.ts';
import { lastRows, TURN_BYTES, transcriptEnd } from '../hook/transcript.ts';
import { KINDS } from './tools.ts';

/** In plan mode the payload may lack the last message, so it is read from this turn's part of the transcript. */
function lastMessage(payload: Payload): string {
  const last = firstText(payload, 'last_assistant_message');
  const path = firstText(payload, 'transcript_path');
  const turn = firstText(payload, 'turn_id');
  if (last?.includes('<proposed_plan>') || !path || !turn || !existsSync(path)) return last ?? '';
  const lines = readFileSync(path, 'utf8').split('\n');
  const start = lines.findIndex((line) => line.includes(turn));
  const line = lines
    .slice(start)
    .findLast((line) => line.includes('"role":"assistant"') && line.includes('"response_item"'));
  const parts: { text?: string }[] = start === -1 || !line ? [] : (JSON.parse(line).payload?.content ?? []);
  return parts.map(({ text }) => text).join('\n');
}

const FORKED_FROM = /(?<=,"forked_from_id":")[\w-]+/;

/** In code mode a script yields to the model after 30 s, with no word of why. A refusal before then gives the address. */
const CODE_MODE_SECONDS = 20;

/** The payload has no exit status, but the transcript has it by now. */
function endingIn({ tool_name, tool_use_id, tool_response, transcript_path }: Payload): Ending {
  if (tool_name !== 'Bash') return { outcome: objectIn(tool_response).isError ? 'failed' : 'ok' };
  const rows = lastRows<{ payload?: { item?: { id?: string; exit_code?: number } } }>(
    transcript_path,
    String(tool_use_id),
  );
  const item = [...rows].find(({ payload }) => payload?.item?.id === tool_use_id)?.payload?.item;
  return endingOf(item?.exit_code, tool_response);
}

interface CountRow {
  payload?: { type?: string; info?: { last_token_usage?: { input_tokens?: number; output_tokens?: number } } };
}

function usageIn(payload: Payload): Usage | undefined {
  const usage = { model: firstText(payload, 'model'), inputTokens: 0, outputTokens: 0 };
  // A count is repeated when only the rate limits have changed.
  const seen = new Set<string>();
  for (const row of lastRows<CountRow>(payload.transcript_path, '"event_msg"', TURN_BYTES)) {
    const { type, info } = row.payload ?? {};
    if (type === 'task_started') break;
    if (type !== 'token_count' || seen.has(JSON.stringify(info))) continue;
    seen.add(JSON.stringify(info));
    usage.inputTokens += info?.last_token_usage?.input_tokens ?? 0;
    usage.outputTokens += info?.last_token_usage?.output_tokens ?? 0;
  }
  return usage.inputTokens > 0 ? usage : undefined;
}

export const adapter: Adapter = {
  name: 'Codex',
  origin: (payload) => ({
    ...originOf(payload),
    ancestors: () => transcriptEnd(payload.transcript_path, 'first')?.match(FORKED_FROM) ?? [],
  }),
  lastWords: async (payload) => lastMessage(payload),
  mostSeconds: ({ tool_use_id }) => (String(tool_use_id).startsWith('exec-') ? CODE_MODE_SECONDS : undefined),
  informs: ({ hook_event_name }) => ['PostToolUse', 'UserPromptSubmit', 'Stop'].includes(String(hook_event_name)),

  event(payload) {
    switch (payload.hook_event_name) {
      case 'UserPromptSubmit':
        return promptEvent(payload.prompt);
      case 'Interrupt':
        return { type: 'interrupt' };
      case 'PreToolUse': {
        const use = useIn(payload, KINDS);
        // Codex calls its shell Bash on Windows too.
        if (process.platform === 'win32') use.dialect = 'powershell';
        return use.tool === 'update_plan' ? { type: 'todos', todos: todosIn(use.input.plan) } : beforeUse(use);
      }
      case 'PostToolUse':
        return afterUse(useIn(payload, KINDS), payload.tool_response, endingIn(payload));
      case 'Stop': {
        const message = lastMessage(payload);
        const text = PROPOSED_PLAN.exec(message)?.[1];
        return text === undefined ? { type: 'stop', message, usage: usageIn(payload) } : { type: 'plan', text };
      }
      case 'SessionEnd':
        return { type: 'end' };
      default:
        return unknownEvent(payload);
    }
  },

  reply(payload, verdict, settings) {
    if (payload.hook_event_name === 'Stop') {
      // On Stop, "block" makes the model continue with `reason`. Repeating a reason would keep the turn from ending.
      const lead = PROPOSED_PLAN.test(lastMessage(payload)) ? 'Approved. ' : '';
      if (verdict.allowed) return verdict.news ? { decision: 'block', reason: `${lead}${verdict.news}` } : undefined;
      const resumes = verdict.isNews || (verdict.cause !== 'waiting' && !payload.stop_hook_active);
      return resumes ? { decision: 'block', reason: verdict.reason } : { systemMessage: verdict.reason };
    }
    if (this.informs(payload, settings)) return contextReply(payload, verdict);
    return verdict.allowed || (onlyInforms(payload) && payload.hook_event_name !== 'PreToolUse')
      ? undefined
      : permissionDenial(verdict.reason);
  },
};
