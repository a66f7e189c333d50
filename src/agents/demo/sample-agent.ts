// A scripted agent for demos. It uses the public API, and is held like any other agent.
import { setTimeout as sleep } from 'node:timers/promises';
import type { PlanholdClient } from '../../client/api.ts';
import { PlanholdError } from '../../client/errors.ts';
import { waitForNext, waitToStart } from '../../client/waiting.ts';
import type { Next, Plan, Step } from '../../plan/model/schema.ts';
import { DEMO_AGENT, DEMO_PROJECT } from '../../plan/record/demo-project.ts';
import type { Story } from './story.ts';

export interface DemoOptions {
  signal?: AbortSignal;
  /** How long a step pretends to take. */
  stepMs?: number;
  onProgress?: (line: string) => void;
}

export function submitStory(client: PlanholdClient, story: Story): Promise<Plan> {
  return client.submit(story.plan, { project: DEMO_PROJECT, agent: DEMO_AGENT, depth: 'deep' });
}

/** Works until the plan is completed, rejected or cancelled. */
export async function playStory(
  client: PlanholdClient,
  story: Story,
  plan: string,
  options: DemoOptions = {},
): Promise<Next> {
  const { signal, onProgress } = options;
  for (;;) {
    const next = await waitForNext(client, plan, { signal });
    if (next.action === 'done' || next.action === 'stop') return next;
    try {
      if (next.action === 'run') await Promise.all(next.steps.map((step) => work(client, story, plan, step, options)));
      else if (next.action === 'replan') await replan(client, story, plan, next.failed, options);
      else await answerReview(client, plan, next, options);
    } catch (error) {
      // The reviewer changed something meanwhile. The next `waitForNext` says what to do.
      if (!(error instanceof PlanholdError) || (error.status !== 409 && error.code !== 'step_not_found')) throw error;
      onProgress?.(error.message);
      await sleep(options.stepMs ?? DEFAULT_STEP_MS, undefined, { signal });
    }
  }
}

const DEFAULT_STEP_MS = 1500;

async function work(
  client: PlanholdClient,
  story: Story,
  plan: string,
  step: Step,
  options: DemoOptions,
): Promise<void> {
  const { signal, onProgress, stepMs = DEFAULT_STEP_MS } = options;
  const action = story.actions[step.title];
  const { attempt } = await waitToStart(client, plan, step.uid, {
    action,
    worker: DEMO_AGENT,
    signal,
    onHold: onProgress,
  });
  onProgress?.(`Running step ${step.id}: ${step.title}`);
  await sleep(stepMs, undefined, { signal });
  const setback = story.setbacks[step.title];
  if (setback && (attempt === 1 || !setback.replan)) {
    onProgress?.(`Step ${step.id} failed: ${setback.reason}`);
    await client.fail(plan, step.uid, { reason: setback.reason, attempt });
  } else {
    await client.complete(plan, step.uid, {
      attempt,
      ...(step.doneWhen && { evidence: `Pretended: ${step.doneWhen}` }),
    });
  }
}

async function replan(
  client: PlanholdClient,
  story: Story,
  plan: string,
  failed: Step[],
  options: DemoOptions,
): Promise<void> {
  const [step] = failed;
  if (!step) return;
  const setback = story.setbacks[step.title];
  if (step.confirmations.at(-1)?.state === 'declined') {
    options.onProgress?.(`Step ${step.id} was declined, so the agent takes it out of the plan.`);
    await client.revise(plan, partial({ steps: [{ id: step.id, title: step.title, status: 'cancelled' }] }), {
      partial: true,
    });
  } else if (setback?.replan && setback.reason === step.failure) {
    options.onProgress?.('The agent sent a re-plan, which waits for review.');
    await client.revise(plan, setback.replan);
  } else await work(client, story, plan, step, options);
}

/** The sample agent has no model, so it answers a change request by adding it to the plan's assumptions. */
async function answerReview(
  client: PlanholdClient,
  plan: string,
  next: Next,
  { onProgress }: DemoOptions,
): Promise<void> {
  if (next.errors.length > 0) {
    await client.cancel(plan, 'The sample agent cannot fix errors in a plan.');
    return;
  }
  const { assumptions, steps } = await client.plan(plan);
  const asked = next.comments.findLast(({ kind }) => kind === 'request_changes')?.text ?? 'another look';
  onProgress?.('Changes were requested, so the agent sent a new revision.');
  const fields = { assumptions: [...assumptions, `The reviewer asked for: ${asked}`] };
  const unchanged = steps.slice(0, 1).map(({ id, title }) => ({ id, title }));
  await client.revise(plan, partial({ ...fields, steps: unchanged }), { partial: true });
}

function partial(plan: object): string {
  return JSON.stringify(plan, null, 2);
}
