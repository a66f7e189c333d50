import { createReadStream } from 'node:fs';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { type Command, InvalidArgumentError } from 'commander';
import { projectRoot } from '../../agents/hook/project.ts';
import type { PlanholdClient } from '../../client/api.ts';
import { RecordsClient } from '../../client/records.ts';
import { isTranscript, OPENING_BYTES } from '../../formats/transcripts/read-transcript.ts';
import type { ImportedRun } from '../../plan/api/transcripts.ts';
import { Problem } from '../../plan/model/problem.ts';
import { counted } from '../../plan/text/wording.ts';
import { digestTranscript, NO_RUN } from '../../run/transcript/digest.ts';
import { transcriptsOf } from '../io/find-transcripts.ts';
import { printResult } from '../io/output.ts';
import { cannotRead } from '../io/plan-file.ts';
import { asPerson } from '../local-server/admin-client.ts';

interface Imported {
  runs: ImportedRun[];
  skipped: number;
}

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) throw new InvalidArgumentError('Give a number from 1, such as --last 3.');
  return Number(text);
}

/** The start of a file, and all of it as a stream. */
async function opened(file: string): Promise<{ opening: string; chunks: Readable }> {
  const rest: AsyncIterableIterator<Buffer> = (file === '-' ? process.stdin : createReadStream(file))[
    Symbol.asyncIterator
  ]();
  const first: Buffer[] = [];
  for (let size = 0; size < OPENING_BYTES; ) {
    const { done, value } = await rest.next().catch((error) => Promise.reject(cannotRead(file, error)));
    if (done) break;
    first.push(value);
    size += value.length;
  }
  async function* all(): AsyncGenerator<Buffer> {
    yield* first;
    yield* rest;
  }
  return { opening: Buffer.concat(first).toString(), chunks: Readable.from(all()) };
}

function importTranscript(client: PlanholdClient, chunks: Readable): Promise<Imported> {
  return digestTranscript(chunks, (digest) => new RecordsClient(client).importRun(digest));
}

/** A conversation with no run in it is not one of the `count`. */
async function importLast(client: PlanholdClient, count: number): Promise<Imported[]> {
  const imported: Imported[] = [];
  for (const file of transcriptsOf(projectRoot())) {
    const one = await importTranscript(client, createReadStream(file));
    if (one.runs.length > 0 && imported.push(one) === count) break;
  }
  if (imported.length > 0) return imported;
  throw new Problem(
    'not_found',
    `Claude Code and Codex have no transcript of a run in ${projectRoot()}. Go to the project's folder, or name the file.`,
  );
}

function describeRun({ title, url, calls, wouldHold, created }: ImportedRun): string {
  const held = wouldHold > 0 ? `, of which Planhold would have held ${wouldHold}` : '';
  return `${created ? 'Imported' : 'Already imported:'} "${title}" (${counted(calls, 'call')}${held}): ${url}`;
}

function printImported(imported: Imported[]): void {
  const plans = imported.flatMap(({ runs }) => runs);
  if (plans.length === 0) throw new Problem('unreadable_file', NO_RUN);
  const skipped = imported.reduce((sum, one) => sum + one.skipped, 0);
  const remark = skipped > 0 ? `Skipped ${counted(skipped, 'line')}, cut or of an unknown kind.` : '';
  printResult({ plans, skipped }, () => [...plans.map(describeRun), remark].join('\n'));
}

export function define(command: Command): void {
  command
    .description("store an agent's transcript, or another server's run, as a read-only record")
    .argument(
      '[file]',
      'a transcript of Claude Code or Codex, a file from "planhold export --format events", or - for standard input',
    )
    .option('--last [count]', "take this project's newest transcript, or that many", parseCount)
    .action(async (file: string | undefined, { last }: { last?: number | true }) => {
      if ((file === undefined) === (last === undefined)) command.error('Name a file, or pass --last.');
      if (file === undefined) return printImported(await asPerson(true, (client) => importLast(client, Number(last))));
      const { opening, chunks } = await opened(file);
      if (isTranscript(opening))
        return printImported([await asPerson(true, (client) => importTranscript(client, chunks))]);
      const bytes = await buffer(chunks);
      const plan = await asPerson(true, (client) => new RecordsClient(client).import(bytes));
      printResult(
        { ...plan, plans: [{ id: plan.id, url: plan.url }] },
        () => `Imported "${plan.title}" as a read-only record: ${plan.url}`,
      );
    });
}
