// Calls the user's `World` functions with a time limit, and turns their results into text for the log.

import { z } from 'zod';
import { Problem } from '../plan/model/problem.ts';
import type { Step } from '../plan/model/schema.ts';
import { messageOf, sentence } from '../plan/text/wording.ts';
import { objectOf } from './decompose.ts';
import { conditionOf, orderOf } from './phrases.ts';
import type { SceneObject, Subtask, World } from './world.ts';

export interface CheckResult {
  /** Null where the check could not tell. */
  holds: boolean | null;
  text: string;
}

/** Long enough for a program to be ended, so that a retry does not run beside it. */
const GRACE_MS = 5000;

const optionalText = z
  .string()
  .nullish()
  .transform((text) => text || undefined);
const objectsSchema = z.array(
  z.union([
    z
      .string()
      .min(1)
      .transform((name) => ({ name })),
    z.object({ name: z.string().min(1), kind: optionalText, location: optionalText }),
  ]),
);

export function reasonOf(error: unknown): string {
  return messageOf(error).trim() || 'It gave no reason.';
}

export function subtaskOf(step: Step): Subtask {
  const { id, title: action, doneWhen, description, tool, attempts: attempt, failure, brief = null } = step;
  const condition = doneWhen ?? conditionOf(orderOf(action));
  return { id, action, condition, object: objectOf(step), description, tool, attempt, failure, brief };
}

export class Executor {
  private readonly world: World;
  private readonly signal: AbortSignal;
  private readonly seconds: number;

  constructor(world: World, signal: AbortSignal, seconds = 600) {
    this.world = world;
    this.signal = signal;
    this.seconds = Math.min(seconds, 2_000_000);
  }

  describe(action: string): string {
    return this.world.describe?.(action) ?? action;
  }

  async objects(): Promise<SceneObject[]> {
    const listed = await this.limited((signal) => this.world.listObjects(signal)).catch((error) => {
      this.signal.throwIfAborted();
      throw new Error(`The scene's objects could not be listed: ${reasonOf(error)}`);
    });
    const objects = objectsSchema.safeParse(listed).data;
    if (!objects)
      throw new Problem('invalid_request', 'The list of objects must hold names, or objects with a "name".');
    return objects;
  }

  async act(subtask: Subtask): Promise<string> {
    const said = await this.limited((signal) => this.world.act(subtask, signal));
    return typeof said === 'string' ? said.trim() : '';
  }

  async check(subtask: Subtask): Promise<CheckResult> {
    const subject = `"${subtask.condition}"`;
    try {
      const seen = await this.limited((signal) => this.world.check(subtask, signal));
      const { holds, evidence } = typeof seen === 'object' ? seen : { holds: seen, evidence: '' };
      const text = `Checked ${subject}: it ${holds === true ? 'holds' : 'does not hold'}. ${evidence ? sentence(evidence) : ''}`;
      return { holds: holds === true, text: text.trim() };
    } catch (error) {
      this.signal.throwIfAborted();
      return { holds: null, text: `${subject} could not be checked: ${sentence(reasonOf(error))}` };
    }
  }

  async substitute(subtask: Subtask): Promise<string | undefined> {
    const action = await this.limited((signal) => this.world.substitute?.(subtask, signal)).catch(() => undefined);
    return action?.trim() || undefined;
  }

  async progress(subtask: Subtask): Promise<string | undefined> {
    const far = await this.limited((signal) => this.world.progress?.(subtask, signal)).catch(() => undefined);
    return typeof far === 'number' ? `${Math.round(far * 100)}%` : far || undefined;
  }

  private async limited<Answer>(call: (signal: AbortSignal) => Answer | Promise<Answer>): Promise<Answer> {
    this.signal.throwIfAborted();
    const limit = new AbortController();
    const stop = (): void => limit.abort(this.signal.reason);
    let timer = setTimeout(() => limit.abort(new Error(`It timed out after ${this.seconds} s.`)), this.seconds * 1000);
    const abandoned = new Promise<never>((_, reject) => {
      limit.signal.addEventListener('abort', () => {
        clearTimeout(timer);
        timer = setTimeout(reject, this.signal.aborted ? 0 : GRACE_MS);
      });
    });
    this.signal.addEventListener('abort', stop);
    try {
      return await Promise.race([(async () => call(limit.signal))(), abandoned]);
    } catch (error) {
      limit.signal.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
      this.signal.removeEventListener('abort', stop);
    }
  }
}
