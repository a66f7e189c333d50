// The two changes that a runner makes to a plan. Both are an agent's revisions, so the rules of review hold for them.
import type { Plan, Step } from '../plan/model/schema.ts';
import { mayBeIrreversible } from '../planner/triage.ts';
import { type Mission, REFUSED } from './attempts.ts';
import { memberSteps, objectOf } from './decompose.ts';
import { reasonOf, subtaskOf } from './executor.ts';
import { expand } from './targets.ts';

function revise({ client, signal }: Mission, plan: Plan, added: readonly { action: string }[]): Promise<Plan> {
  // Steps are matched by title, so one that shares a new step's title is named first, to keep its own place.
  const titles = new Set(added.map(({ action }) => action));
  const twins = plan.steps.filter(({ title }) => titles.has(title)).map(({ id, title }) => ({ id, title }));
  const steps = [...twins, ...added];
  const file = JSON.stringify({ [plan.source.format === 'mission' ? 'open_tasks' : 'steps']: steps }, null, 2);
  return client.revise(plan.id, file, { partial: true, base: plan.revision, signal, retryMs: Infinity });
}

/** Gives each open step that aims at a set a subtask for each object. True if that made a revision. */
export async function expandSets(mission: Mission, plan: Plan): Promise<boolean> {
  const isOpen = ({ status, replacedBy, failure }: Step): boolean =>
    status === 'pending' || (status === 'failed' && replacedBy.length === 0 && !failure?.startsWith(REFUSED));
  const open = plan.steps.filter((step) => !step.isGroup && isOpen(step) && objectOf(step) === null);
  if (open.length === 0) return false;
  const objects = await mission.executor.objects();
  const steps = open.flatMap(({ id, title, doneWhen, status, dependsOn, replaces }) => {
    const options = { isLenient: plan.source.format !== 'mission' || replaces !== null };
    const members = expand({ action: title, condition: doneWhen ?? undefined }, objects, options);
    if (!members) return [];
    mission.say(`Step ${id} aims at a set. It becomes a subtask for each of its ${members.length} members.`);
    // The members of a failed step replace it, so they have no group to take their dependencies from.
    return memberSteps(id, members).map((step) => (status === 'failed' ? { ...step, depends_on: dependsOn } : step));
  });
  if (steps.length === 0) return false;
  const revised = await revise(mission, plan, steps);
  if (revised.revision === plan.revision)
    throw new Error('A step that aims at a set could not be split. Edit the plan.');
  return true;
}

async function isRunnable({ executor, say }: Mission, action: string): Promise<boolean> {
  const objects = await executor.objects();
  try {
    expand({ action }, objects, { isLenient: true });
    return true;
  } catch (error) {
    say(`The substitute ${reasonOf(error)}`);
    return false;
  }
}

/** Replaces a failed step with the world's suggestion, if that is new. The done-condition stays. */
export async function substitute(mission: Mission, failed: Step): Promise<boolean> {
  const subtask = subtaskOf(failed);
  const action = await mission.executor.substitute(subtask);
  if (!action || !(await isRunnable(mission, action))) return false;
  const plan = await mission.client.plan(mission.plan, { signal: mission.signal, retryMs: Infinity });
  if (plan.steps.some(({ title, status }) => title === action && status === 'failed')) return false;
  const stem = failed.replaces ? failed.id.replace(/[b-z]$/, '') : failed.id;
  const id = [...'bcdefghijklmnopqrstuvwxyz']
    .map((letter) => stem + letter)
    .find((free) => !plan.steps.some((step) => step.id === free));
  if (!id) return false;
  const { description, dependsOn } = failed;
  const irreversible = mayBeIrreversible(action) || undefined;
  const step = {
    id,
    action,
    description,
    dependsOn,
    irreversible,
    done_condition: subtask.condition,
    replaces: failed.id,
  };
  await revise(mission, plan, [step]);
  mission.say(`Step ${id} takes the place of step ${failed.id}: ${action}`);
  return true;
}
