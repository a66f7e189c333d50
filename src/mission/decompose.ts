// From a goal to a mission file: ordered pairs of an action and its done-condition, each about one object.
import { z } from 'zod';
import type { Step } from '../plan/model/schema.ts';
import { clipped } from '../plan/text/wording.ts';
import { readAnswer } from '../planner/answer.ts';
import { clausesOf } from '../planner/clauses.ts';
import { promptOf, tagged } from '../planner/prompts.ts';
import { askUntilValid, type ModelOptions } from '../planner/repair.ts';
import { mayBeIrreversible } from '../planner/triage.ts';
import { actionOf, conditionOf, orderOf } from './phrases.ts';
import { expand, type Pair, pairFor, refuseIfVague } from './targets.ts';
import type { SceneObject } from './world.ts';

/** One action of the goal, and its members if it is about a set. */
export interface GoalAction extends Pair {
  members?: Pair[];
}

const MOST_OBJECTS_SHOWN = 200;
const OBJECT_LINE = /^Object: (".*")$/m;

const answerShape = z.object({ open_tasks: z.array(z.object({ action: z.string(), done_condition: z.string() })) });

/** The object that a step was made for, as long as its title still names it. */
export function objectOf({ title, description }: Step): string | null {
  try {
    const name: string = JSON.parse(OBJECT_LINE.exec(description)?.[1] ?? '');
    return title.includes(name.trim()) ? name : null;
  } catch {
    return null;
  }
}

export function memberSteps(group: string, members: readonly Pair[]): { action: string }[] {
  return members.map(({ action, condition, object }, position) => ({
    id: `${group}.${position + 1}`,
    action,
    done_condition: condition,
    description: `Object: ${JSON.stringify(object)}`,
    parent: group,
    depends_on: [],
  }));
}

export function stagesByRule(goal: string, objects: readonly SceneObject[]): GoalAction[] {
  let last: { target: string; members?: Pair[] } | undefined;
  return clausesOf(goal).map((clause) => {
    const said = orderOf(clause);
    const earlier = /^(?:it|them|those|these)(?: all| both)?$/i.test(said.target) ? last : undefined;
    const order = { ...said, target: earlier?.target ?? said.target };
    const action = actionOf(order);
    // "Them" means the objects of the previous action, even if that action moved them.
    const members = earlier?.members
      ? earlier.members.map(({ object = '' }) => pairFor(order, object))
      : expand({ action }, objects);
    last = { target: order.target, members };
    return { action, condition: conditionOf(order), members };
  });
}

export async function stagesByModel(
  goal: string,
  objects: readonly SceneObject[],
  options: ModelOptions,
): Promise<GoalAction[]> {
  // A model would guess what a vague goal means, and the guess would run.
  for (const clause of clausesOf(goal))
    if (!/^(?:them|those|these)\b/i.test(orderOf(clause).target)) refuseIfVague(clause);
  const scene = objects.slice(0, MOST_OBJECTS_SHOWN).map((object) => JSON.stringify(object));
  const prompt = promptOf(
    [
      'Turn this goal into actions, in the order in which they must happen.',
      tagged('goal', goal),
      tagged('scene', scene.join('\n')),
    ],
    '{"open_tasks": [{"action": "verb, object and destination", "done_condition": "what can be seen afterwards"}]}',
    [
      'Each action has one verb. Call objects as the scene does, and use no pronouns.',
      'Where the goal names a set, such as "all the cups", keep those words in one action. A program lists its members.',
      'Add nothing that the goal does not need.',
    ],
  );
  const judge = (answer: string): { value?: GoalAction[]; faults: string[] } => {
    const pairs = readAnswer(answer, answerShape).open_tasks.map((task) => ({
      action: task.action.trim(),
      condition: task.done_condition.trim(),
    }));
    if (pairs.length === 0 || pairs.some(({ action, condition }) => !action || !condition)) {
      return { faults: ['Give at least one task, each with an action and a done-condition.'] };
    }
    return { value: pairs.map((pair) => ({ ...pair, members: expand(pair, objects) })), faults: [] };
  };
  return askUntilValid(
    { system: 'You sequence the actions of a mission. You answer in JSON.', prompt, shape: answerShape, judge },
    options,
  );
}

/** Actions run in order. The members of one action can run in parallel. */
export function missionFile(
  goal: string,
  stages: readonly GoalAction[],
  limits: { maxSteps?: number; maxAttempts?: number },
): string {
  const tasks = stages.flatMap(({ action, condition, members }, position) => {
    const id = String(position + 1);
    const irreversible = mayBeIrreversible(action) || undefined;
    const task = { id, action, irreversible, depends_on: position > 0 ? [String(position)] : [] };
    return members ? [task, ...memberSteps(id, members)] : [{ ...task, done_condition: condition }];
  });
  const depth = stages.some(({ action }) => mayBeIrreversible(action)) ? 'deep' : 'standard';
  const head = { title: clipped(goal, 100), goal, done_when: 'Every subtask is verified', depth };
  return JSON.stringify(
    { ...head, max_steps: limits.maxSteps, max_attempts: limits.maxAttempts, open_tasks: tasks },
    null,
    2,
  );
}
