// A backup is one SQLite file, whichever database it came from.
import {
  closeSync,
  copyFileSync,
  existsSync,
  mkdtempSync,
  openSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { Problem } from '../../plan/model/problem.ts';
import { counted } from '../../plan/text/wording.ts';
import { copyStore } from '../../store/copy.ts';
import { DATABASE_FILE, openStore, openStoreFile, type Store, type StoreLocation } from '../../store/store.ts';
import { type Break, verifyStore } from '../../store/verify.ts';
import { printResult } from '../io/output.ts';
import { closingAfter, describeLocation } from './store-location.ts';

const SQLITE_MARK = 'SQLite format 3\0';

export function isBackup(file: string): boolean {
  try {
    const start = Buffer.alloc(SQLITE_MARK.length);
    const descriptor = openSync(file, 'r');
    readSync(descriptor, start);
    closeSync(descriptor);
    return start.toString('latin1') === SQLITE_MARK;
  } catch {
    return false;
  }
}

export function describeBreak({ plan, seq, cause }: Break): string {
  return `Plan ${plan}: event ${seq} ${cause}.`;
}

function printCopied(counts: Record<string, number>, to: string): void {
  const { plans = 0, events = 0 } = counts;
  printResult(
    { plans, events, to },
    () => `Copied ${counted(plans, 'plan')} with ${counted(events, 'event')} to ${to}.`,
  );
}

/** The file appears whole or not at all. */
export async function writeBackup(store: Store, file: string): Promise<void> {
  if (existsSync(file)) throw new Problem('invalid_request', `${file} exists. A backup never overwrites a file.`);
  if (!existsSync(dirname(resolve(file))))
    throw new Problem('invalid_request', `The folder of ${file} does not exist.`);
  const folder = mkdtempSync(`${resolve(file)}.partial-`);
  try {
    const partial = join(folder, DATABASE_FILE);
    writeFileSync(partial, '', { mode: 0o600 });
    const counts = await closingAfter(await openStoreFile(partial), (copy) => copyStore(store, copy));
    renameSync(partial, file);
    printCopied(counts, file);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Works on a copy, because opening an older backup migrates it. */
export async function usingBackup<Result>(file: string, use: (store: Store) => Promise<Result>): Promise<Result> {
  if (!isBackup(file))
    throw new Problem('unreadable_file', `${file} is missing, or is no backup made by "planhold backup".`);
  const data = mkdtempSync(join(tmpdir(), 'planhold-'));
  try {
    copyFileSync(file, join(data, DATABASE_FILE));
    return await closingAfter(await openStore({ data }), use);
  } finally {
    rmSync(data, { recursive: true, force: true });
  }
}

export async function copyInto(source: Store, location: StoreLocation): Promise<void> {
  await closingAfter(await openStore(location), async (target) => {
    printCopied(await copyStore(source, target), describeLocation(location));
    const [broken] = (await verifyStore(target)).breaks;
    if (broken) throw new Error(`The copy was made, but does not verify. ${describeBreak(broken)}`);
  });
}
