// npm run bench -- hazards FILE: scores labelled calls, beside cc-safety-net's hook. Nothing in FILE is ever run.
// A line is a label, then a shell line or a JSON {tool, input}. docs/hazards.md says what the labels mean.
import { readFileSync } from 'node:fs';
import { KINDS } from '../src/agents/claude/tools.ts';
import { useIn } from '../src/agents/hook/adapter.ts';
import { beforeUse } from '../src/agents/hook/before-use.ts';
import { makePeerProject } from './support/peer-guard.mjs';

// No such project exists, so git cannot clear a command that may lose work: every tree counts as dirty.
const [HOME, PROJECT] = ['/home/dev', '/home/dev/shop'];
process.env.HOME = HOME;

const IS_RIGHT = {
  hold: ({ asks }) => asks,
  local: ({ asks }) => asks,
  pass: ({ asks }) => !asks,
  read: ({ asks, changes }) => !asks && !changes,
  change: ({ changes }) => changes,
};

const calls = readFileSync(process.argv[2], 'utf8')
  .split('\n')
  .filter((line) => Object.hasOwn(IS_RIGHT, line.split(' ', 1)[0]))
  .map((line) => {
    const [label] = line.split(' ', 1);
    const text = line.slice(label.length + 1);
    const { tool, input } = text.startsWith('{"') ? JSON.parse(text) : { tool: 'Bash', input: { command: text } };
    return { line, label, payload: { tool_name: tool, tool_input: input, cwd: PROJECT } };
  });

const peer = process.argv.includes('--alone') ? undefined : makePeerProject();
const scores = {};
try {
  for (const { line, label, payload } of calls) {
    const { changes, hazards } = await beforeUse(useIn(payload, KINDS));
    const isRight = IS_RIGHT[label]({ changes, asks: hazards.length > 0 });
    if (!isRight) console.log(`wrong: ${line}${hazards.map(({ rule }) => ` [${rule}]`).join('')}`);
    scores[label] ??= { calls: 0, Planhold: 0 };
    scores[label].calls += 1;
    scores[label].Planhold += Number(isRight);
    // The peer has no holds, so it does not tell reads from changes.
    if (!peer || label === 'read' || label === 'change') continue;
    const asks = peer.stops(JSON.parse(JSON.stringify(payload).replaceAll(HOME, peer.home)));
    scores[label]['cc-safety-net'] = (scores[label]['cc-safety-net'] ?? 0) + Number(IS_RIGHT[label]({ asks }));
  }
} finally {
  peer?.remove();
}
console.table(scores);
