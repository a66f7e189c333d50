// Waits for decisions outside any turn, and starts one when they come. Its waits outlast a restart of the gateway.
import { AsyncResource } from 'node:async_hooks';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { GateClient } from './gate-client.ts';
import { agentOf } from './host.ts';
import type { DecisionWait, WakeService } from './memory.ts';

/** Prefixes each turn that the plugin starts, so that it is not mistaken for a user's message. */
export const WAKE_MARK = '[Planhold]';

const TURN_SECONDS = 3600;
/** Lets a call that is still waiting receive the decision first, so that the agent does not get it twice. */
const GRACE_MS = 1000;
const MAX_PAUSE_MS = 30_000;
const GO_ON =
  'Report progress and revise with plan_write. If a call of yours was held and is now allowed, make exactly that call again.';

export class Waker implements WakeService {
  private readonly gate: GateClient;
  private readonly file: string;
  private readonly waits = new Map<string, DecisionWait & { ended: AbortController }>();
  /** Turns are started in the service's async context: OpenClaw refuses one from a tool call that has ended. */
  private readonly asService = new AsyncResource('planhold');

  constructor(gate: GateClient, stateDir: string) {
    this.gate = gate;
    this.file = join(stateDir, 'planhold-waits.json');
    this.tryOrWarn('read its waits', () => {
      for (const wait of existsSync(this.file) ? JSON.parse(readFileSync(this.file, 'utf8')) : []) this.watch(wait);
    });
  }

  watch(wait: DecisionWait): void {
    const key = `${wait.plan} ${wait.session}`;
    const ended = new AbortController();
    this.waits.get(key)?.ended.abort();
    this.waits.set(key, { ...wait, ended });
    this.save();
    this.asService.runInAsyncScope(async () => {
      const news = await this.answerTo(wait, ended.signal).catch(() => null);
      if (news) await this.wake(wait.session, `A reviewer has answered.\n\n${news}\n\n${GO_ON}`);
      if (ended.signal.aborted) return;
      this.waits.delete(key);
      this.save();
    });
  }

  isWaiting(session: string): boolean {
    return [...this.waits.values()].some((wait) => wait.session === session);
  }

  wake(sessionKey: string, text: string): Promise<void> {
    const message = `${WAKE_MARK} ${text}`;
    const { runtime } = this.gate.host;
    return this.asService.runInAsyncScope(async () => {
      try {
        await runtime.subagent.run({ sessionKey, message, deliver: true }).catch((error) => {
          // A session from the command line or the web has no chat to deliver to.
          if (!/channel is required/i.test(String(error))) throw error;
          return runtime.subagent.run({ sessionKey, message, deliver: false });
        });
      } catch (error) {
        this.gate.host.logger?.warn(`Planhold wakes ${sessionKey} by a heartbeat, as a turn was refused: ${error}`);
        this.tryOrWarn('wake a session', () => {
          const to = { sessionKey, agentId: agentOf(sessionKey) };
          runtime.system.enqueueSystemEvent(message, to);
          runtime.system.requestHeartbeat({ source: 'hook', intent: 'immediate', reason: 'hook:planhold', ...to });
        });
      }
    });
  }

  stop(): void {
    for (const { ended } of this.waits.values()) ended.abort();
  }

  private async answerTo({ session, plan, seq }: DecisionWait, signal: AbortSignal): Promise<string | null> {
    for (let informs = false, failures = 0; ; ) {
      const askOptions = { informs, signal, isOptional: true, seconds: informs ? 0 : TURN_SECONDS };
      const verdict = await this.gate.ask(session, { type: 'watch', plan, seq }, askOptions);
      // The first request waits for a decision. After the grace period, a second one collects the news.
      if (verdict.allowed && informs) return verdict.news;
      if (!verdict.allowed && verdict.cause === 'held') return null;
      informs = verdict.allowed;
      failures = !verdict.allowed && verdict.cause === 'error' ? failures + 1 : 0;
      await sleep(Math.min(GRACE_MS * 2 ** failures, MAX_PAUSE_MS), undefined, { signal, ref: false });
    }
  }

  private save(): void {
    this.tryOrWarn('save its waits', () => {
      const waits = [...this.waits.values()].map(({ ended: _ended, ...wait }) => wait);
      writeFileSync(`${this.file}.new`, JSON.stringify(waits), { mode: 0o600 });
      renameSync(`${this.file}.new`, this.file);
    });
  }

  private tryOrWarn(what: string, act: () => void): void {
    try {
      act();
    } catch (error) {
      this.gate.host.logger?.warn(`Planhold could not ${what}: ${error}`);
    }
  }
}
