// The tools whose Markdown has conventions of its own about order: spec-kit and Kiro.

import { fenceText } from '../shared/outline/lines.ts';
import { implyBatches, implyListOrder, leavesOrderUnstated } from '../shared/steps/implied-order.ts';
import { isObject, listOf, textOf } from '../shared/text/json-values.ts';
import type { Reading } from './step-bodies.ts';

export type MarkdownDialect = 'markdown' | 'spec-kit' | 'kiro' | 'checklist' | 'free-form';

const STORY = /\b(?:user story |US ?)(\d+)/i;

function wavesOf({ document, stated }: Reading): number[][] {
  const text = document.fences
    .map((fence) => (fence.language === 'json' ? fenceText(document.lines, fence) : ''))
    .find((json) => json.includes('"waves"'));
  try {
    const value: unknown = JSON.parse(text ?? 'null');
    return listOf(isObject(value) ? value.waves : null)
      .map((wave) => listOf(isObject(wave) ? wave.tasks : wave).flatMap((id) => stated.index.byId(textOf(id)) ?? []))
      .filter((wave) => wave.length > 0);
  } catch {
    return [];
  }
}

export function dialectOf(reading: Reading): MarkdownDialect {
  const { blocks, document, native } = reading;
  if (native) return 'markdown';
  const most = (count: number): boolean => count * 2 > blocks.filter(({ head }) => head.style !== 'phase').length;
  if (most(blocks.filter(({ head }) => /^T\d{3}/.test(head.id ?? '')).length)) return 'spec-kit';
  if (!most(blocks.filter(({ head, kind }) => head.checkbox && kind === 'item').length)) return 'free-form';
  const citesRequirements = document.lines.some((line) => /^[_*](?:requirements?|要件|需求)/i.test(line.text));
  return citesRequirements || wavesOf(reading).length > 0 ? 'kiro' : 'checklist';
}

/** The stories that a line such as "User Story 2: depends on US1" ties to an earlier one. */
function dependentStories({ document }: Reading): Set<string> {
  const tie =
    /^\W*(?:(?:phase \d+\W+)?(?:user story |US ?)(\d+)).{0,80}?\b(?:depends on|after|requires|builds on)\b[^.;-]{0,40}?\b(?:user stor(?:y|ies) |US ?)\d/i;
  return new Set(document.lines.flatMap((line) => tie.exec(line.text.slice(0, 300))?.[1] ?? []));
}

function implyWaves({ steps }: Reading, waves: number[][]): void {
  implyBatches(steps, waves);
  const inWave = new Set<unknown>(waves.flat());
  for (let at = steps.length - 1; at >= 0; at--) if (inWave.has(at)) inWave.add(steps[at]?.parent ?? at);
  // Waves leave out checkpoints. Each waits for what is listed since the checkpoint before it.
  const listed = new Map<unknown, number[]>();
  steps.forEach((step, position) => {
    const before = listed.get(step.parent) ?? [];
    const isLeftOut = !inWave.has(position);
    if (isLeftOut && !step.dependsOn && before.length > 0) step.impliedDependsOn = before;
    if (!isLeftOut) before.push(position);
    listed.set(step.parent, isLeftOut ? [position] : before);
  });
}

export function implyOrder(reading: Reading, dialect: MarkdownDialect): void {
  const { steps, blocks } = reading;
  const waves = dialect === 'kiro' ? wavesOf(reading) : [];
  if (waves.length > 0) implyWaves(reading, waves);
  if (waves.length > 0 || (dialect !== 'spec-kit' && !leavesOrderUnstated(steps))) return;
  const dependent = dialect === 'spec-kit' ? dependentStories(reading) : new Set();
  const storyOf = (position: number): string | undefined =>
    dialect === 'spec-kit' && blocks[position]?.kind === 'heading'
      ? STORY.exec(steps[position]?.title ?? '')?.[1]
      : undefined;
  const isParallel = (position: number): boolean =>
    blocks[position]?.head.parallel === true && blocks[position].head.style !== 'phase';
  implyListOrder(steps, (position, previous) => {
    if (storyOf(position) && storyOf(previous)) return !dependent.has(storyOf(position));
    return isParallel(position) && isParallel(previous) && blocks[position]?.parent === blocks[previous]?.parent;
  });
}
