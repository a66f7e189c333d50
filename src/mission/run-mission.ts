import { createHash } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { hostname } from 'node:os';
import type { PlanholdClient, SubmitOptions } from '../client/api.ts';
import type { PlanningOptions } from '../plan/api/planning.ts';
import { Problem } from '../plan/model/problem.ts';
import type { ModelSettings } from '../planner/settings.ts';
import { missionFile, stagesByModel, stagesByRule } from './decompose.ts';
import { Executor } from './executor.ts';
import { type MissionResult, Runner, type RunnerOptions } from './runner.ts';
import type { World } from './world.ts';

export interface MissionOptions
  extends RunnerOptions,
    PlanningOptions,
    Pick<SubmitOptions, 'key' | 'project' | 'agent' | 'depth'> {
  client: PlanholdClient;
  world: World;
  /** With none, the goal is read by rule. */
  model?: ModelSettings;
  /** For a new mission. An existing plan keeps its own limits. */
  maxSteps?: number;
  maxAttempts?: number;
  /** For each call on the world; 600 unless given. */
  actionSeconds?: number;
  /** This machine's name in the default key. The host name, unless given. */
  machine?: string;
}

/** The same goal in the same folder is the same mission, until that has ended. */
function keyOf(goal: string, machine = hostname()): string {
  return `mission:${createHash('sha256').update([machine, process.cwd(), goal].join('\n')).digest('hex').slice(0, 24)}`;
}

async function planFor(goal: string, executor: Executor, options: MissionOptions): Promise<string> {
  const {
    client,
    model,
    signal,
    onProgress,
    project,
    depth,
    agent = 'Mission runner',
    key = keyOf(goal, options.machine),
  } = options;
  const { plans } = await client.list({ key, project, signal });
  const open = plans.find((plan) => plan.section !== 'finished' && plan.project === (project ?? plan.project));
  if (open) {
    onProgress?.(`Resuming, with ${open.progress.completed} verified: ${open.url}`);
    return open.id;
  }
  const objects = await executor.objects();
  const stages = model
    ? await stagesByModel(goal, objects, { settings: model, signal, onProgress })
    : stagesByRule(goal, objects);
  if (stages.length === 0) throw new Problem('invalid_request', 'The goal names no action.');
  const { id, url } = await client.submit(missionFile(goal, stages, options), { key, project, agent, depth, signal });
  onProgress?.(`Planned: ${url}`);
  return id;
}

/**
 * Carries out a goal, or a stored plan, through the same gates as any agent.
 * @example
 * const world = { listObjects, act, check };
 * const { outcome } = await runMission({ goal: 'Put all the cups in the sink' }, { client, world });
 */
export async function runMission(
  what: { goal: string } | { plan: string },
  options: MissionOptions,
): Promise<MissionResult> {
  const { client, world, jobs = 1, onProgress: say = () => {} } = options;
  if (!(jobs >= 1)) throw new Problem('invalid_request', 'A mission needs at least one job.');
  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  setMaxListeners(0, signal);
  const executor = new Executor(world, signal, options.actionSeconds);
  const plan = 'plan' in what ? what.plan : await planFor(what.goal.trim(), executor, options);
  return new Runner({ client, plan, executor, signal, say }, options).run();
}
