// Claude Code as it comes: it makes calls and ends turns, and reports nothing.
import { runHook } from '../run-hook.ts';

export const TAGS_PLAN = `# Add tags to notes

## Steps

1. **Store tags.** In \`src/store.js\`, add \`setTags\` and keep a list of tags on each note.
2. **Filter by tag.** In \`src/routes.js\`, accept \`?tag=\` on the list of notes.
3. **Describe tags.** Add a section to \`README.md\`.

## Verification

- Run \`npm test\`.
- Open the list in a browser and filter by a tag.
`;

export function silentAgent(client, cwd, memoryFolder, settings = {}) {
  let calls = 0;
  const send = (hook_event_name, details = {}, more = {}) =>
    runHook('claude', JSON.stringify({ session_id: 'one', cwd, hook_event_name, ...details }), {
      connect: async () => client,
      env: {},
      memoryFolder,
      sendsCode: true,
      handsOver: true,
      seconds: 0,
      ...settings,
      ...more,
    });
  /** Starts a call, and gives the function that ends it. Both give what the model is told. */
  const begin = async (tool_name, tool_input) => {
    const call = { tool_name, tool_input, tool_use_id: `call-${++calls}` };
    const before = await send('PreToolUse', call);
    return async (error?) =>
      before +
      (await (error
        ? send('PostToolUseFailure', { ...call, error, duration_ms: 2400 })
        : send('PostToolUse', { ...call, tool_response: {}, duration_ms: 40 }, { isQuiet: tool_name === 'Read' })));
  };
  return {
    send,
    begin,
    propose: (plan, seconds = 0) =>
      send('PreToolUse', { tool_name: 'ExitPlanMode', tool_input: { plan } }, { seconds }),
    read: async (path) => (await begin('Read', { file_path: `${cwd}/${path}` }))(),
    edit: async (path, new_string = 'more') =>
      (await begin('Edit', { file_path: `${cwd}/${path}`, old_string: '', new_string }))(),
    bash: async (command, error?) => (await begin('Bash', { command }))(error),
    prompt: (prompt) => send('UserPromptSubmit', { prompt }),
    stop: (last_assistant_message = 'All done.') => send('Stop', { last_assistant_message }),
    idle: () => send('Stop', {}, { wakes: true, seconds: 60 }),
  };
}
