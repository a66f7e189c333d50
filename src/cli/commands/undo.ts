import { createInterface } from 'node:readline/promises';
import type { Command } from 'commander';
import { checkpointsFor, undoHere } from '../../agents/checkpoints/undo.ts';
import { ChangesClient } from '../../client/changes.ts';
import {
  NOT_UNDONE,
  orderFor,
  standingUndos,
  type UndoOrder,
  type UndoRequest,
  type UndoResult,
} from '../../plan/api/changes.ts';
import { Problem } from '../../plan/model/problem.ts';
import { counted, listed } from '../../plan/text/wording.ts';
import { EXIT } from '../io/exit.ts';
import { planIdIn } from '../io/options.ts';
import { printProgress, printResult } from '../io/output.ts';
import { checkpointOptions } from '../local-server/checkpoint-folder.ts';
import { connectClient } from '../local-server/connect-client.ts';
import { uncoveredLines } from './shared/uncovered.ts';

interface Options {
  yes?: boolean;
  file?: string;
  request?: string;
  redo?: boolean;
  reason?: string;
}

interface Proposal {
  order: UndoOrder;
  /** Absent if the server has the request already. */
  request?: UndoRequest;
  /** The files of changes that were only inferred to be the step's. */
  inferred: string[];
  notes: string[];
}

async function propose(
  client: ChangesClient,
  plan: string,
  step: string | undefined,
  options: Options,
): Promise<Proposal | undefined> {
  const { undos } = await client.changes(plan);
  const preview = await client.previewUndo(plan, { step, path: options.file });
  const last = standingUndos(undos).findLast((undo) => step === undefined || undo.step === step);
  const wanted: UndoRequest = options.redo
    ? { changes: [], hash: '', redoes: last?.id }
    : { ...orderFor(preview.changes), step };
  const asked = undos.find(
    ({ id, state, hash, redoes }) =>
      state === 'pending' &&
      (options.request ? id === options.request : hash === wanted.hash && redoes === wanted.redoes),
  );
  if (options.request && !asked) throw new Problem('not_found', `The plan has no pending undo "${options.request}".`);
  if (!asked && wanted.changes.length === 0 && !wanted.redoes) return undefined;
  // The same command after a kill has the same id, and so finishes the work.
  const id = `${wanted.redoes ? `re${wanted.redoes}` : `undo-${wanted.hash.slice(0, 8)}-${undos.length}`}`;
  return {
    order: asked ?? { id, ...wanted },
    request: asked ? undefined : { ...wanted, reason: options.reason },
    inferred: preview.changes.filter(({ isInferred }) => isInferred).map(({ path }) => path),
    notes: options.redo ? [] : [...uncoveredLines(preview), NOT_UNDONE],
  };
}

async function isConfirmed(): Promise<boolean> {
  const lines = createInterface({ input: process.stdin, output: process.stderr });
  const ended = new Promise<string>((resolve) => lines.once('close', () => resolve('')));
  const answer = await Promise.race([lines.question('Go ahead? [y/N] '), ended]).catch(() => '');
  lines.close();
  return ['y', 'yes'].includes(answer.trim().toLowerCase());
}

function failureOf(result: UndoResult | undefined): Error {
  if (!result)
    return new Error("One of the agent's calls is running. Nothing was changed; try again when it has ended.");
  if (result.state === 'failed') return new Error(result.detail);
  return new Error(`Nothing was changed, because later changes to ${listed(result.paths, 20)} are in the way.`);
}

async function undo(id: string, step: string | undefined, options: Options): Promise<void> {
  const [client, plan, here] = [new ChangesClient(await connectClient()), planIdIn(id), checkpointOptions()];
  const proposal = await propose(client, plan, step, options);
  if (!proposal)
    return printResult({ state: 'done', paths: [] }, () => `There is nothing to ${options.redo ? 'redo' : 'undo'}.`);
  const { order, request, inferred, notes } = proposal;
  const root = checkpointsFor(plan, order, here)?.root;
  if (!root)
    throw new Error('This machine has no checkpoint of those changes. Run this where the agent ran, within 30 days.');

  // The list comes from this machine's own records, whatever the server says.
  let result = await undoHere(plan, order, here, true);
  if (result?.state === 'done') {
    printProgress(`This changes ${counted(result.paths.length, 'file')} in ${root}:`);
    for (const path of result.paths)
      printProgress(`  ${path}${inferred.includes(path) ? "  (inferred to be this step's)" : ''}`);
    for (const note of notes) printProgress(note);
    if (!options.yes && !(await isConfirmed())) {
      process.exitCode = EXIT.refused;
      return printProgress('\nNothing was changed. Answer y, or pass --yes.');
    }
    result = await undoHere(plan, order, here);
  }
  if (result && (result.state === 'done' || !request)) await client.reportUndo(plan, order.id, { ...result, request });
  if (result?.state !== 'done') throw failureOf(result);
  const files = counted(result.paths.length, 'file');
  printResult(result, () =>
    order.redoes
      ? `Put the changes to ${files} back.`
      : `Restored ${files}. To take that back: planhold undo ${plan} --redo`,
  );
}

export function define(command: Command): void {
  command
    .description("take back the file changes of a run, or of one of its steps, in the project's folder")
    .argument('<plan>', "the plan's id or address")
    .argument('[step]', "the step's id")
    .option('--yes', 'do not ask first')
    .option('--file <path>', "only this file, from the project's root")
    .option('--reason <text>', 'what to tell the agent')
    .option('--request <id>', 'carry out an undo that is pending on the page')
    .option('--redo', 'take back the last undo')
    .action(undo);
}
