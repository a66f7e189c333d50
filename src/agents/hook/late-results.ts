// Results that did not reach the server. They hold what their calls changed, so they are kept and sent later, in order.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PlanholdError } from '../../client/errors.ts';
import type { GateRequest } from '../../plan/api/gate.ts';
import type { GateVerdict } from './ask-gate.ts';

export type LateResult = Pick<GateRequest, 'event' | 'worker'>;

/** The server will never take this request, whatever its own state. */
function isTurnedDown(verdict: GateVerdict): boolean {
  if (verdict.allowed) return false;
  const { cause, error } = verdict;
  return cause !== 'error' || (error instanceof PlanholdError && [400, 413, 500].includes(error.status));
}

export class LateResults {
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  /** Keeps a changing call's result that may get through another time. False if it is not kept. */
  keep({ event, worker }: LateResult, verdict: GateVerdict): boolean {
    const isWanted = event.type === 'result' && event.call && event.call.changes !== false;
    if (!isWanted || verdict.allowed || isTurnedDown(verdict)) return false;
    const path = join(this.folder, `${Date.now()}-${process.hrtime.bigint()}`);
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(path, JSON.stringify({ event, worker }), { mode: 0o600 });
      renameSync(path, `${path}.json`);
      return true;
    } catch {
      return false;
    }
  }

  /** Sends the kept results, oldest first. Returns the failure that stopped it, if any. */
  async send(
    ask: (result: LateResult) => Promise<GateVerdict>,
  ): Promise<(GateVerdict & { allowed: false }) | undefined> {
    const names = existsSync(this.folder) ? readdirSync(this.folder).filter((name) => name.endsWith('.json')) : [];
    for (const path of names.sort().map((name) => join(this.folder, name))) {
      const result = this.read(path);
      const verdict = result && (await ask(result));
      if (verdict && !verdict.allowed && !isTurnedDown(verdict)) return verdict;
      rmSync(path, { force: true });
    }
    return undefined;
  }

  /** Another hook may have just sent it. */
  private read(path: string): LateResult | undefined {
    try {
      return JSON.parse(readFileSync(path, 'utf8'));
    } catch {
      return undefined;
    }
  }
}
