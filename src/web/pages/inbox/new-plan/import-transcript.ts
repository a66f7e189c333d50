import { RecordsClient } from '../../../../client/records.ts';
import { isTranscript, OPENING_BYTES } from '../../../../formats/transcripts/read-transcript.ts';
import type { ImportedRun } from '../../../../plan/api/transcripts.ts';
import { callServer } from '../../../session/session.ts';

export interface ImportedTranscript {
  runs: ImportedRun[];
  skipped: number;
}

/** Safari cannot iterate a stream. */
async function* chunksOf(file: File): AsyncGenerator<Uint8Array> {
  const reader = file.stream().getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
}

/** Undefined for any other file. The transcript is read here, and only its masked digest is sent. */
export async function importIfTranscript(file: File): Promise<ImportedTranscript | undefined> {
  const opening = await file
    .slice(0, OPENING_BYTES)
    .text()
    .catch(() => '');
  if (!isTranscript(opening)) return undefined;
  const { digestTranscript, NO_RUN } = await import('../../../../run/transcript/digest.ts');
  const imported = await digestTranscript(chunksOf(file), (digest) =>
    callServer((client) => new RecordsClient(client).importRun(digest)),
  );
  if (imported.runs.length === 0) throw new Error(NO_RUN);
  return imported;
}
