// How often an edit of a real run lands on a right step, through the transcript's reader and `observe`.
// Run: npx tsx bench/attribution.mjs FOLDER [--misses]
// FOLDER has Claude Code transcripts and labels.json: [{ file, steps: [{ title }], calls: [{ id, file, steps }] }].
// A call's `steps` are the indexes of its right steps, and [] means that it has none.
import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ancestorsOf, contentOf } from '../src/plan/model/graph.ts';
import { indexOf } from '../src/run/step-index.ts';
import { digestTranscript } from '../src/run/transcript/digest.ts';
import { Replay } from '../src/run/transcript/replay.ts';

const [folder, showsMisses] = process.argv.slice(2);
if (!folder) {
  console.error('Name the folder that holds labels.json.');
  process.exit(2);
}

const lettersOf = (title) => title.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

/** The index of each labelled step, by the uid of the step that was read for it. Titles are paired in order. */
function labelled({ content }, labels) {
  const found = new Map();
  let from = 0;
  for (const [index, label] of labels.entries()) {
    const wanted = lettersOf(label.title);
    const at = content.steps.findIndex(({ title }, position) => {
      const read = lettersOf(title).slice(0, 60);
      return position >= from && read !== '' && (wanted.includes(read) || read.includes(wanted));
    });
    if (at === -1) continue;
    found.set(content.steps[at].uid, index);
    from = at + 1;
  }
  return found;
}

function replayed(digest) {
  const replay = new Replay(digest, 'plan');
  for (const entry of digest.entries) replay.play(entry);
  return replay;
}

const scores = [];
for (const run of JSON.parse(readFileSync(join(folder, 'labels.json'), 'utf8'))) {
  const { runs } = await digestTranscript(createReadStream(join(folder, run.file)), replayed);
  const calls = new Map(
    runs.flatMap(({ entries, tx }) => entries.map((call) => [call.callId, { call, state: tx.state }])),
  );
  const own = run.calls.map((label) => {
    const { call, state } = calls.get(label.id) ?? {};
    if (!call) return { label, kind: 'not read', isRight: false };
    const indexes = labelled(state, run.steps);
    // A part of a labelled step counts as that step. A step that no label has is wrong.
    const given =
      call.step && [call.step, ...ancestorsOf(state.graph, call.step)].flatMap((uid) => indexes.get(uid) ?? []);
    const naming = new Set(
      indexOf(state.graph)
        .naming(label.file)
        .flatMap(({ step, isPlanned }) => (isPlanned ? step : [])),
    );
    const isRight = given ? given.some((index) => label.steps.includes(index)) : label.steps.length === 0;
    const got = call.step ? `${given[0] ?? `"${contentOf(state.graph, call.step).title}"`}` : 'none';
    return { label, kind: ['none', 'one'][naming.size] ?? 'several', isRight, got };
  });
  console.log(`${run.file}: ${own.filter(({ isRight }) => isRight).length} of ${own.length}`);
  for (const { label, kind, isRight, got } of own)
    if (showsMisses && !isRight)
      console.log(`  ${label.file} (${kind}): ${got}, not ${label.steps.join(' or ') || 'none'}`);
  scores.push(...own);
}

function report(name, some) {
  const right = some.filter(({ isRight }) => isRight).length;
  if (some.length > 0)
    console.log(`${name}: ${right} of ${some.length} (${((100 * right) / some.length).toFixed(1)}%)`);
  return right / some.length;
}

console.log();
for (const kind of ['one', 'several', 'none', 'not read'])
  report(
    `Steps that plan the file: ${kind}`,
    scores.filter((score) => score.kind === kind),
  );
report(
  'Labelled as having no step',
  scores.filter(({ label }) => label.steps.length === 0),
);
process.exitCode = report('All edits', scores) >= 0.9 ? 0 : 1;
