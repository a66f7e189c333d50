// Works through a plan. Its state is on the server, so a new runner continues where a killed one stopped.
import { hostname } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlanholdError } from '../client/errors.ts';
import { LIMITS } from '../plan/model/limits.ts';
import type { Next, Step } from '../plan/model/schema.ts';
import { carryOut, type Mission, REFUSED, report, settleInterrupted } from './attempts.ts';
import { subtaskOf } from './executor.ts';
import { expandSets, substitute } from './revisions.ts';

export interface RunnerOptions {
  /** How many steps may run at once; 1 unless given. */
  jobs?: number;
  /** How long to wait for a person each time. With no limit unless given. */
  waitSeconds?: number;
}

export interface MissionResult {
  outcome: 'completed' | 'waiting' | 'changes_requested' | 'declined' | 'rejected' | 'cancelled';
  id: string;
  url: string;
  /** Where it stands: for a hand-off, which subtask is blocked and why. */
  message: string;
}

/** A server that is stopping, or is too old to know `after`, ends a wait at once. */
const SHORTEST_POLL_MS = 500;
const TRIES_BEFORE_SUBSTITUTE = 2;
const RUNNER = 'mission runner';
const HERE = `${RUNNER} on ${hostname()}, process `;

/** Whether a mission runner started the step and is not known to be alive. */
function isAbandoned({ worker }: Step): boolean {
  if (!worker?.startsWith(RUNNER)) return false;
  const pid = worker.startsWith(HERE) ? Number(worker.slice(HERE.length)) : process.pid;
  try {
    return pid === process.pid || !process.kill(pid, 0);
  } catch {
    return true;
  }
}

function isConflict(error: unknown): error is PlanholdError {
  return error instanceof PlanholdError && error.status === 409;
}

function isDeclined({ confirmations, attempts }: Step): boolean {
  const last = confirmations.at(-1);
  return last?.state === 'declined' && last.attempt > attempts;
}

export class Runner {
  private readonly mission: Mission;
  private readonly options: RunnerOptions;
  private readonly jobs = new Map<string, Promise<void>>();
  private readonly told = new Set<string>();
  private readonly questions = new Map<string, string>();
  /** What a person is needed for, as of the last poll. */
  private needs: string[] = [];
  private checkedRevision = 0;
  /** The plan's `seq` and the running jobs when it last acted. While both stay, there is nothing new to do. */
  private actedOn = '';
  private fault: { error: unknown } | undefined;

  constructor(mission: Mission, options: RunnerOptions) {
    this.mission = mission;
    this.options = options;
  }

  async run(): Promise<MissionResult> {
    try {
      return await this.loop();
    } finally {
      await Promise.all(this.jobs.values());
    }
  }

  private async loop(): Promise<MissionResult> {
    const { client, plan, signal } = this.mission;
    const waitMs = (this.options.waitSeconds ?? Infinity) * 1000;
    let deadline = Date.now() + waitMs;
    for (;;) {
      if (this.fault) throw this.fault.error;
      // A job that ends during this call may still show as running in its answer.
      const busy = new Set(this.jobs.keys());
      const next = await client.next(plan, { signal, retryMs: Math.max(waitMs, 5000) });
      const end = (outcome: MissionResult['outcome'], message = next.message): MissionResult => ({
        outcome,
        id: plan,
        url: next.url,
        message,
      });
      if (next.action === 'done') return end('completed');
      if (next.action === 'stop') return end(next.status === 'rejected' ? 'rejected' : 'cancelled');
      if (next.action === 'revise') return end('changes_requested');
      const standing = [next.seq, ...busy].join(' ');
      if (standing !== this.actedOn) {
        this.actedOn = standing;
        deadline = Date.now() + waitMs;
        await this.advance(next, busy).catch((error) => {
          // The plan moved on since `next`. The next poll gets the new state.
          if (!isConflict(error) || error.problem.seq === next.seq) throw error;
        });
        continue;
      }
      if (this.jobs.size < busy.size) continue;
      if (busy.size === 0) {
        const isStuck = next.action === 'replan' && next.running.length === 0 && next.failed.every(isDeclined);
        if (isStuck) return end('declined');
        if (Date.now() >= deadline) return end('waiting', this.needs.join('\n') || next.message);
      }
      await this.waitForChange(next.seq, busy.size > 0 ? Infinity : (deadline - Date.now()) / 1000);
    }
  }

  /** Waits until the plan changes, a job ends or time runs out. Errors are ignored: the next poll reports them. */
  private async waitForChange(after: number, seconds: number): Promise<void> {
    const { client, plan } = this.mission;
    const over = new AbortController();
    const signal = AbortSignal.any([over.signal, this.mission.signal]);
    const wait = Math.max(0, Math.min(seconds, LIMITS.waitSeconds));
    const least = sleep(Math.min(SHORTEST_POLL_MS, wait * 1000), undefined, { signal }).catch(() => {});
    const news = client.next(plan, { after, wait, signal, retryMs: 0 }).then(
      ({ seq }) => (seq > after ? undefined : least),
      () => least,
    );
    await Promise.race([...this.jobs.values(), news]);
    over.abort();
  }

  private async advance(next: Next, busy: ReadonlySet<string>): Promise<void> {
    const { client, plan, signal } = this.mission;
    this.needs = [];
    if (next.revision !== this.checkedRevision && next.status !== 'draft') {
      if (await expandSets(this.mission, await client.plan(plan, { at: next.seq, signal, retryMs: Infinity }))) return;
      this.checkedRevision = next.revision;
    }
    for (const step of next.running) if (!busy.has(step.uid) && isAbandoned(step)) await this.recover(step, next);
    if (next.status !== 'active') return this.reportHold(next);

    for (const step of [...next.failed, ...next.steps]) {
      if (new Set([...busy, ...this.jobs.keys()]).size >= (this.options.jobs ?? 1)) return;
      if (busy.has(step.uid) || (isDeclined(step) && step.status === 'failed')) continue;
      if (step.confirmationRequested && step.needsConfirmation) {
        this.need(`Step ${step.id} ("${step.title}") is irreversible, and waits for a confirmation: ${next.url}`);
      } else if (step.status !== 'failed') await this.start(step, next);
      else if (step.failure?.startsWith(REFUSED)) {
        const ways = 'The runner will not try it again or work round it. Open the step to skip, pivot or retry it.';
        await this.ask(
          `Step ${step.id} ("${step.title}") is blocked at attempt ${step.attempts}. ${step.failure} ${ways}`,
          next,
        );
      } else {
        const isSpent = step.attempts >= TRIES_BEFORE_SUBSTITUTE || step.replaces !== null;
        if (isSpent && (await substitute(this.mission, step))) return;
        await this.start(step, next);
      }
    }
  }

  private async start(step: Step, next: Next): Promise<void> {
    const { client, plan, executor, signal, say } = this.mission;
    const asked = { action: executor.describe(step.title), worker: `${HERE}${process.pid}`, since: next.seq };
    const started = await client.start(plan, step.uid, { ...asked, signal, retryMs: Infinity }).catch((error) => {
      if (!isConflict(error)) throw error;
    });
    if (!started) return;
    say(`Step ${started.id}, attempt ${started.attempt}: ${started.title}`);
    // A reviewer who failed the step wants it done again, whatever the check says.
    const isRedo = next.comments.some((comment) => comment.step === step.id && comment.kind === 'fail');
    const work =
      started.title === step.title
        ? carryOut(this.mission, { ...started, failure: step.failure }, started.attempt > 1 && !isRedo)
        : report(this.mission, started, { holds: false, text: 'The step was edited as it started. Nothing was done.' });
    const job = work
      .catch((error) => {
        this.fault ??= { error };
      })
      .finally(() => this.jobs.delete(step.uid));
    this.jobs.set(step.uid, job);
  }

  private async recover(step: Step, next: Next): Promise<void> {
    if (!step.irreversible) return settleInterrupted(this.mission, step);
    const attempt = `${step.uid} ${step.attempts}`;
    const question =
      this.questions.get(attempt) ??
      [
        `The runner was stopped during irreversible step ${step.id} ("${step.title}"), attempt ${step.attempts}.`,
        (await this.mission.executor.check(subtaskOf(step))).text,
        'Look for yourself, then answer, or mark the step failed.',
        'After any answer it is checked again: it counts as done if the check holds, and otherwise needs a new confirmation.',
      ].join(' ');
    this.questions.set(attempt, question);
    const answer = await this.ask(question, next);
    if (answer !== null) await settleInterrupted(this.mission, step, `The reviewer answered: ${answer}`);
  }

  /** Puts a question in the inbox. Repeating the same text creates no second question. */
  private async ask(text: string, { url }: Next): Promise<string | null> {
    const { client, plan, signal } = this.mission;
    const { answer } = await client.ask(plan, text, { signal, retryMs: Infinity });
    this.need(`${text} ${url}`);
    return answer;
  }

  private async reportHold({ status, url, seq }: Next): Promise<void> {
    const { client, plan, signal } = this.mission;
    const held = status === 'blocked' ? await client.plan(plan, { at: seq, signal, retryMs: Infinity }) : undefined;
    const step = held?.steps.find(({ id }) => id === held.block?.step);
    if (!held || !step) return this.need(`The plan is ${status.replace('_', ' ')}, and waits for a reviewer: ${url}`);
    const done = `Verified so far: ${held.progress.completed}.`;
    this.need(
      `Handing off at step ${step.id} ("${step.title}"). ${held.block?.reason} ${done} A reviewer can let it go on: ${url}`,
    );
  }

  private need(line: string): void {
    this.needs.push(line);
    if (!this.told.has(line)) this.mission.say(line);
    this.told.add(line);
  }
}
