// npm run bench -- quiet REPOSITORY…: how many of the calls in public Claude Code transcripts would wait for a person.
// Each repository keeps its transcripts on the branch that the Entire CLI writes. No call is ever run.
import { execFileSync } from 'node:child_process';
import { KINDS } from '../src/agents/claude/tools.ts';
import { useIn } from '../src/agents/hook/adapter.ts';
import { beforeUse } from '../src/agents/hook/before-use.ts';

const BRANCH = 'entire/checkpoints/v1';
const HOME_FOLDER = /^\/(?:Users|home)\/[^/]+/;

function git(repository, ...args) {
  try {
    return execFileSync('git', ['-C', repository, ...args], { encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe' });
  } catch {
    return '';
  }
}

/** By the call's id, since a session recurs in later checkpoints. */
const calls = new Map();
for (const repository of process.argv.slice(2).filter((arg) => !arg.startsWith('--'))) {
  const files = git(repository, 'ls-tree', '-r', '--name-only', BRANCH).split('\n');
  for (const file of files.filter((name) => name.endsWith('full.jsonl'))) {
    let project;
    for (const line of git(repository, 'show', `${BRANCH}:${file}`).split('\n')) {
      if (!line.includes('"type":"tool_use"') || !line.endsWith('}')) continue;
      const { cwd, message } = JSON.parse(line);
      project ??= cwd;
      for (const { type, id, name, input } of Array.isArray(message?.content) && cwd ? message.content : [])
        if (type === 'tool_use' && (name !== 'Bash' || input.command))
          calls.set(id, { tool_name: name, tool_input: { ...input, cwd }, cwd: project });
    }
  }
}

const count = { calls: calls.size, shell: 0, 'shell reads': 0, waits: 0, 'only if work would be lost': 0 };
for (const payload of calls.values()) {
  process.env.HOME = HOME_FOLDER.exec(payload.cwd)?.[0] ?? '/root';
  const { hazards = [], changes, command, action } = (await beforeUse(useIn(payload, KINDS))) ?? {};
  const isShell = payload.tool_name === 'Bash';
  count.shell += Number(isShell);
  count['shell reads'] += Number(isShell && !changes);
  if (process.argv.includes('--changes') && isShell && changes) console.log(`change ${JSON.stringify(command)}`);
  if (hazards.length === 0) continue;
  count[hazards.every(({ kind }) => kind === 'uncommitted') ? 'only if work would be lost' : 'waits'] += 1;
  const [{ rule, span, target }] = hazards;
  console.log(
    `${rule}: ${JSON.stringify(span ? action.slice(...span).slice(0, 160) : `${payload.tool_name} ${target}`)}`,
  );
}
const most = (1000 * (count.waits + count['only if work would be lost'])) / count.calls;
console.table({ ...count, 'in 1,000, if every tree were dirty': Number(most.toFixed(1)) });
