// Made-up transcripts, in the rows that Claude Code and Codex write.
import { digestTranscript } from '../transcript/digest.ts';

export const ROOT = '/home/dev/shop';

export const CART_PLAN = `# Coupons

1. Add \`applyCoupon\` to \`src/cart.ts\`
2. Show the discount in \`src/receipt.ts\`

## Verification
- \`npm test\``;

const stamped = (rows, more = {}) =>
  rows
    .flat()
    .map((row, at) => JSON.stringify({ timestamp: new Date(Date.UTC(2026, 2, 1, 9, 0, at)), ...more, ...row }))
    .join('\n');

let calls = 0;

export const claude = {
  file: (...rows) => stamped(rows, { sessionId: 'one', cwd: ROOT }),
  user: (content, more = {}) => ({ type: 'user', message: { role: 'user', content }, ...more }),
  say: (text, more = {}) => ({
    type: 'assistant',
    message: { role: 'assistant', content: [{ type: 'text', text }], ...more },
  }),
  call(name, input, content = 'Done', is_error = false) {
    const id = `toolu_${++calls}`;
    return [
      { type: 'assistant', message: { role: 'assistant', content: [{ type: 'tool_use', id, name, input }] } },
      claude.user([{ type: 'tool_result', tool_use_id: id, content, is_error }]),
    ];
  },
  edit: (path, text = '') => claude.call('Edit', { file_path: `${ROOT}/${path}`, old_string: '', new_string: text }),
  bash: (command, output?, isError?) => claude.call('Bash', { command }, output, isError),
};

export const codex = {
  file: (...rows) => stamped([{ type: 'session_meta', payload: { id: 'one', cwd: ROOT } }, ...rows]),
  item: (payload) => ({ type: 'response_item', payload }),
  event: (payload) => ({ type: 'event_msg', payload }),
  turn: (mode) => ({ type: 'turn_context', payload: { cwd: ROOT, model: 'gpt', collaboration_mode: { mode } } }),
  message: (role, text) => codex.item({ type: 'message', role, content: [{ type: 'input_text', text }] }),
  call(name, input, output) {
    const call_id = `call_${++calls}`;
    const call =
      typeof input === 'string'
        ? { type: 'custom_tool_call', input }
        : { type: 'function_call', arguments: JSON.stringify(input) };
    return [codex.item({ ...call, name, call_id }), codex.item({ type: `${call.type}_output`, call_id, output })];
  },
};

/** In chunks that cut lines and characters. */
export function digestsOf(text: string) {
  async function* chunks() {
    const bytes = new TextEncoder().encode(text);
    for (let at = 0; at < bytes.length; at += 997) yield bytes.subarray(at, at + 997);
  }
  return digestTranscript(chunks(), (digest) => digest);
}
