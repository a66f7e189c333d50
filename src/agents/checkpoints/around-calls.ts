// The hook's part in checkpoints. Nothing here ever fails or refuses a call.
import { resolve } from 'node:path';
import type { PlanholdClient } from '../../client/api.ts';
import { ChangesClient } from '../../client/changes.ts';
import type { GateEvent } from '../../plan/api/gate.ts';
import { type CheckpointOptions, Checkpoints } from '../../workspace/checkpoints.ts';
import { OutOfTime } from '../../workspace/shadow.ts';
import type { GateVerdict } from '../hook/ask-gate.ts';
import { endCall } from './outgoing.ts';
import { undoHere } from './undo.ts';

export interface CheckpointSettings extends CheckpointOptions {
  /** Starts the first, slow snapshot, and does not wait for it. */
  prepare: (root: string, plan: string) => void;
  /** Only a server on this machine may have an undo carried out without a person here. */
  obeysUndo: boolean;
}

interface Turn {
  root: string;
  /** The agent and its conversation. */
  session: string;
  worker: string | undefined;
  sendsCode: boolean;
}

export class CallCheckpoints {
  private readonly checkpoints: Checkpoints;
  private readonly settings: CheckpointSettings;
  private readonly turn: Turn;
  private isPrepared = false;

  constructor(settings: CheckpointSettings, turn: Turn) {
    this.checkpoints = new Checkpoints(turn.root, settings);
    this.settings = settings;
    this.turn = turn;
  }

  /** A plan has been put forward, so there is time while it is reviewed. */
  prepare(plan: string | null | undefined): void {
    try {
      if (!plan || this.isPrepared || this.checkpoints.knows(plan)) return;
      this.isPrepared = true;
      this.settings.prepare(this.turn.root, plan);
    } catch {
      // The plan's first changing call takes the snapshot instead.
    }
  }

  /** Before the gate hears of the event: adds to a result what its call changed. */
  async beforeGate(event: GateEvent): Promise<void> {
    const { session, worker, sendsCode } = this.turn;
    if (event.type === 'result' && event.call?.id && event.call.changes !== false) {
      const call = { session, worker, id: event.call.id };
      Object.assign(event.call, await endCall(this.checkpoints, call, event.call.outcome === 'ok', sendsCode));
    }
    try {
      if (event.type === 'end') this.checkpoints.endTurn(session);
      else if (['stop', 'interrupt', 'prompt'].includes(event.type)) this.checkpoints.endTurn(session, worker ?? null);
    } catch {
      // Those calls stop counting as running after a while.
    }
  }

  /** Returns the verdict, with what the model is to hear of an undo. */
  async afterGate(
    event: GateEvent,
    verdict: GateVerdict & { allowed: true },
    connect: () => Promise<PlanholdClient>,
  ): Promise<GateVerdict> {
    const { root, session, worker } = this.turn;
    const { plan, undos } = verdict;
    // `planhold run` takes its own, since it knows the step.
    if (event.type === 'call' && event.id && plan && !event.runs) {
      const edits = event.isEdit && event.paths?.length ? event.paths.map((path) => resolve(root, path)) : undefined;
      await this.checkpoints.begin(plan, { session, worker, id: event.id, edits }).catch((error) => {
        if (error instanceof OutOfTime) this.prepare(plan);
      });
    }
    if (event.type === 'result' && event.plan) this.prepare(plan);
    if (!undos || !this.settings.obeysUndo) return verdict;
    const news = [verdict.news];
    for (const order of undos.orders) {
      const result = await undoHere(undos.plan, order, this.settings);
      if (!result) break;
      // If the report is lost, the order comes again and is found done.
      const report = connect().then((client) => new ChangesClient(client).reportUndo(undos.plan, order.id, result));
      news.push((await report.catch(() => undefined))?.told ?? null);
    }
    return { ...verdict, news: news.filter(Boolean).join('\n\n') || null };
  }
}
