// The observed run of an events file: checked, and stored beside the imported log.
import { z } from 'zod';
import type { RunRecord } from '../../plan/api/run-record.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { NEW_RUN } from '../../run/run-state.ts';
import type { EventsFile } from '../../store/events-file.ts';
import type { Store } from '../../store/store.ts';
import { callSchema, filePatch, noteSchema, recordId, undoSchema } from '../runs/run-schema.ts';

const timed = { at: z.iso.datetime({ offset: true }) };
const checkpoint = z.looseObject({ id: recordId, uncovered: z.array(z.string()) });
const text = z.string().optional();

const runSchema = z.object({
  calls: z
    .array(
      z.union([
        callSchema.extend({
          ...timed,
          checkpoint: checkpoint.optional(),
          noCheckpoint: text,
          wouldHold: text,
          files: z.never().optional(),
        }),
        noteSchema.extend(timed).strict(),
      ]),
    )
    .refine((calls) => calls.every(({ seq }, at) => seq === at + 1), 'they must be numbered from 1'),
  changes: z
    .object({
      patches: z.record(recordId, z.array(filePatch)),
      undos: z.array(undoSchema.extend({ ...timed, changes: z.array(z.string()), reason: text })),
    })
    .optional(),
});

/** Throws if the file's run is malformed. It gives the file's own objects, whose order of members the hashes cover. */
export function importedRun({ calls = [], changes }: EventsFile): RunRecord {
  runSchema.parse({ calls, changes });
  return { entries: calls, hasCode: changes !== undefined };
}

export async function saveImportedRun(store: Store, { id, observed }: PlanState, file: EventsFile): Promise<void> {
  const { calls: entries = [], changes } = file;
  if (entries.length === 0) return;
  for (const [checkpoint, files] of Object.entries(changes?.patches ?? {}))
    await store.changes.savePatches(id, checkpoint, files);
  // No machine will carry out an undo for this copy.
  for (const undo of changes?.undos ?? []) if (undo.state !== 'pending') await store.changes.saveUndo(id, undo);
  const run = {
    ...NEW_RUN,
    version: 1,
    changesVersion: changes ? 1 : 0,
    lastSeq: entries.length,
    lastAt: entries.at(-1)?.at ?? null,
    calls: Object.fromEntries(Object.entries(observed.work).map(([uid, { calls }]) => [uid, calls])),
  };
  await store.activity.save(id, 0, run, entries);
}
