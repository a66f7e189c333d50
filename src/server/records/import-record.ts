// Imports another server's run. It gets a new id and no key, so it cannot replace a plan on this server.
import { z } from 'zod';
import { EVENT_VERSION, type PlanEvent } from '../../plan/events/events.ts';
import { foldAll } from '../../plan/events/fold.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import { Problem } from '../../plan/model/problem.ts';
import { type Actor, actorSchema, planSchema } from '../../plan/model/schema.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { Recording } from '../../plan/record/recording.ts';
import { reportOf } from '../../plan/record/report.ts';
import { planView } from '../../plan/views/plan-view.ts';
import { type ChainedEvent, chain } from '../../store/chain.ts';
import { checkEventsFile, type EventsFile, readEventsFile, sourceIn } from '../../store/events-file.ts';
import { newPlanId } from '../plans/plans.ts';
import type { PlanServices } from '../plans/services.ts';
import { pauseFor } from '../worker/in-turns.ts';
import { defineJob } from '../worker/job.ts';
import { importedRun, saveImportedRun } from './import-run.ts';

const envelopeSchema = z.looseObject({ at: z.iso.datetime(), actor: actorSchema, version: z.int() });

/** `fold` assumes that no group contains itself, so an import is checked for that. */
function checkNesting(events: readonly PlanEvent[]): void {
  const parents = new Map<string, string | null>();
  for (const { type, data } of events) {
    if (type !== 'plan_created' && type !== 'plan_revised') continue;
    for (const { uid, parent } of data.steps) parents.set(uid, parent);
    for (const { parent } of data.steps) {
      let depth = 0;
      for (let above = parent; above; above = parents.get(above) ?? null)
        if (++depth > LIMITS.groupDepth) throw new Error('its groups nest too deeply');
    }
  }
}

/** Folds and renders the events before they are stored, because anyone can give a file a valid hash chain. */
function validate(events: PlanEvent[], file: EventsFile): void {
  try {
    for (const event of events) envelopeSchema.parse(event);
    checkNesting(events);
    const recording = new Recording(events, importedRun(file));
    planSchema.parse(planView(recording.last, { url: '', sourceText: '' }));
    reportOf(recording);
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error).slice(0, 300) : (error as Error).message;
    throw new Problem('unreadable_file', `This version of Planhold cannot read a plan from these events: ${cause}`);
  }
}

function checkImport(
  bytes: Uint8Array,
  id: string,
  actor: Actor,
  at: string,
): { file: EventsFile; events: ChainedEvent[] } {
  const file = readEventsFile(bytes);
  const { broken } = checkEventsFile(file);
  if (broken) throw new Problem('unreadable_file', `Event ${broken.seq} ${broken.cause}, so nothing was imported.`);

  const events = file.events.map(({ hash: _hash, ...event }) =>
    event.type === 'plan_created' ? { ...event, data: { ...event.data, id, key: null } } : event,
  ) as PlanEvent[];
  const data = { id: file.plan, hash: file.hash };
  events.push({
    seq: file.seq + 1,
    type: 'record_imported',
    at,
    actor,
    version: EVENT_VERSION,
    data,
  });
  validate(events, file);
  return { file: { ...file, events: [] }, events: chain(id, events) };
}

export const CHECK_IMPORT = defineJob(import.meta.url, checkImport);

export async function importRecord(
  { store, log, jobs }: PlanServices,
  bytes: Uint8Array,
  actor: Actor,
): Promise<PlanState> {
  const id = newPlanId();
  const { file, events: chained } = await jobs.run(
    bytes.length,
    CHECK_IMPORT,
    bytes,
    id,
    actor,
    new Date().toISOString(),
  );
  const events = chained.map(({ event }) => event);
  const after = foldAll(events);
  const sources = [...new Set(events.map(sourceIn))].flatMap((hash) =>
    hash ? { hash, text: file.sources[hash] ?? '' } : [],
  );
  await pauseFor(bytes.length);
  await store.append({ before: null, after, events: chained, sources, receipts: [] });
  await pauseFor(bytes.length);
  await saveImportedRun(store, after, file);
  // Announce a change, not a commit: commit listeners must not act on these old events.
  await log.announceExternalChange(id);
  return after;
}
