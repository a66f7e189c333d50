// Keeps requests to undo, and what came of them. The files are changed elsewhere, on the agent's machine.
import { randomUUID } from 'node:crypto';
import { isCall } from '../../plan/api/activity.ts';
import {
  digestOf,
  orderFor,
  standingUndos,
  type Undo,
  type UndoOrder,
  type UndoRequest,
  type UndoResult,
} from '../../plan/api/changes.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { findStep } from '../../plan/rules/lookup.ts';
import { type RunChanges, standingChanges, undoneEvent } from '../../run/changes.ts';
import type { PlanServices } from '../plans/services.ts';
import { logWithRows } from './log-with-rows.ts';
import { EVERYTHING, type RunRecorder } from './recorder.ts';

/** Undefined while a call runs, or where the checkpoints are on another machine. */
export type UndoHere = (plan: string, order: UndoOrder) => Promise<UndoResult | undefined>;

/** Whether an undo has written any file on this machine. */
export type HasUndoBegun = (plan: string, undo: string) => boolean;

type UndoServices = PlanServices & { recorder: RunRecorder; undoHere?: UndoHere; hasUndoBegun?: HasUndoBegun };

export async function loadChanges({ store, recorder }: UndoServices, plan: string): Promise<RunChanges> {
  await recorder.state(plan);
  const entries = await store.activity.entries(plan, { after: 0, limit: EVERYTHING });
  return {
    calls: entries.filter(isCall).filter(({ changes }) => changes),
    patches: await store.changes.patches(plan),
    undos: await store.changes.undos(plan),
  };
}

function newUndo(state: PlanState, run: RunChanges, id: string, { step, ...request }: UndoRequest, actor: Actor): Undo {
  const named = new Set(request.changes);
  const found = standingChanges(state, run).filter((change) => named.has(change.id));
  const redone = standingUndos(run.undos).find((undo) => undo.id === request.redoes);
  const { hash } = orderFor(found.map((change) => ({ id: change.id, digest: digestOf(change.file) })));
  const isCurrent = request.redoes
    ? redone && named.size === 0
    : found.length > 0 && found.length === named.size && hash === request.hash;
  if (!isCurrent)
    throw new Problem('stale_revision', 'These are not the changes as they now stand. Look at them again.');
  const uid = redone?.step ?? (step === undefined ? null : findStep(state, step).content.uid);
  return { ...request, id, step: uid, state: 'pending', paths: [], at: new Date().toISOString(), by: actor.name };
}

async function save({ store, recorder }: UndoServices, plan: string, undo: Undo): Promise<boolean> {
  const isSaved = await store.changes.saveUndo(plan, undo);
  await recorder.changesMoved(plan);
  return isSaved;
}

/** `request` describes an undo that began on the agent's machine. `told` is what the model is to hear. */
export async function reportUndo(
  services: UndoServices,
  plan: string,
  { id, request, ...result }: UndoResult & { id: string; request?: UndoRequest },
  actor: Actor,
): Promise<{ undo: Undo; told: string | null }> {
  const [run, state] = [await loadChanges(services, plan), await services.log.state(plan)];
  const asked = run.undos.find((undo) => undo.id === id) ?? (request && newUndo(state, run, id, request, actor));
  if (!asked) throw new Problem('not_found', 'The plan has no such undo.');
  if (asked.state === 'done') return { undo: asked, told: null };
  const undo = { ...asked, ...result };
  if (undo.state !== 'done') {
    await save(services, plan, undo);
    return { undo, told: null };
  }
  const event = undoneEvent(state, run, undo);
  const rows = services.store.changes.savingUndo(plan, undo);
  if (!(await logWithRows(services, plan, { command: { type: 'observe', events: [event] }, actor, rows })))
    return reportUndo(services, plan, { id, request, ...result }, actor);
  await services.recorder.changesMoved(plan);
  return { undo, told: event.data.text };
}

export async function requestUndo(
  services: UndoServices,
  plan: string,
  request: UndoRequest,
  actor: Actor,
): Promise<Undo> {
  const run = await loadChanges(services, plan);
  const isSame = (undo: Undo): boolean =>
    undo.state === 'pending' && undo.hash === request.hash && undo.redoes === request.redoes;
  const undo =
    run.undos.find(isSame) ??
    newUndo(await services.log.state(plan), run, `undo-${randomUUID().slice(0, 8)}`, request, actor);
  await save(services, plan, undo);
  const result = await services.undoHere?.(plan, undo);
  return result ? (await reportUndo(services, plan, { id: undo.id, ...result }, actor)).undo : undo;
}

/** One that was killed after its first write is finished instead, so that it is on record and can be redone. */
export async function withdrawUndo(services: UndoServices, plan: string, id: string, actor: Actor): Promise<Undo> {
  const pending = (await services.store.changes.undos(plan, 'pending')).find((undo) => undo.id === id);
  if (pending && services.hasUndoBegun?.(plan, id)) {
    const result = await services.undoHere?.(plan, pending);
    if (result) await reportUndo(services, plan, { id, ...result }, actor);
    throw new Problem(
      'already_decided',
      'That undo had already changed files, so it cannot be withdrawn. Once it is done, Redo takes it back.',
    );
  }
  const undo: Undo | undefined = pending && { ...pending, state: 'withdrawn' };
  if (!undo || !(await save(services, plan, undo))) throw new Problem('already_decided', 'That undo is not pending.');
  return undo;
}

export async function pendingOrders({ store }: PlanServices, plan: string): Promise<UndoOrder[]> {
  return (await store.changes.undos(plan, 'pending')).map(({ id, changes, hash, redoes }) => ({
    id,
    changes,
    hash,
    redoes,
  }));
}
