// One plan's whole log as a file: JSON, with an event on each line, and all that is needed to check its chain.
import { type ActivityEntry, hashOfEntries } from '../plan/api/activity.ts';
import type { FilePatch, Undo } from '../plan/api/changes.ts';
import type { PlanEvent, RecordedEvent } from '../plan/events/events.ts';
import { Problem } from '../plan/model/problem.ts';
import { sha256 } from './chain.ts';
import { ChainCheck } from './verify.ts';

const FORMAT = 'planhold-events';

export interface EventsFile {
  plan: string;
  /** The head of the chain. */
  seq: number;
  hash: string;
  /** The submitted texts, by hash. */
  sources: Record<string, string>;
  events: RecordedEvent[];
  /** The observed run's calls and notes, in order. The log names them by hash. */
  calls?: ActivityEntry[];
  /** Only in an export with code. Each call names its patches by hash. */
  changes?: { patches: Record<string, FilePatch[]>; undos: Undo[] };
}

/** The hash of the submitted text that an event names. */
export function sourceIn({ data }: PlanEvent): string | undefined {
  return (data as { source?: { hash?: string } | null } | undefined)?.source?.hash;
}

export function writeEventsFile({ events, calls = [], ...head }: EventsFile): string {
  const list = (name: string, items: readonly object[]): string =>
    `,"${name}":[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`;
  const start = JSON.stringify({ format: FORMAT, ...head }).slice(0, -1);
  return `${start}${list('events', events)}${calls.length > 0 ? list('calls', calls) : ''}}\n`;
}

/** Takes UTF-16 too, which is what `>` writes in Windows PowerShell. */
export function readEventsFile(bytes: Uint8Array): EventsFile {
  const unreadable = (why: string): Problem =>
    new Problem('unreadable_file', `This is no file from "planhold export --format events": ${why}.`);
  let file: Partial<EventsFile & { format: string }> | null;
  try {
    file = JSON.parse(new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf-16le' : 'utf-8').decode(bytes));
  } catch {
    throw unreadable('it is not JSON, or was cut short');
  }
  if (file?.format !== FORMAT) throw unreadable(`its "format" is not "${FORMAT}"`);
  const { plan, seq, hash, sources, events } = file;
  const hasHead = typeof plan === 'string' && typeof seq === 'number' && seq >= 1 && typeof hash === 'string';
  if (!hasHead || !sources || !Array.isArray(events)) throw unreadable('it lacks its head, sources or events');
  const { calls = [], changes } = file;
  if (!Array.isArray(calls)) throw unreadable('its "calls" are not a list');
  return { plan, seq, hash, sources, events, calls, changes };
}

function arePatchesIntact({ changes }: EventsFile, entry: ActivityEntry): boolean {
  const checkpoint = 'checkpoint' in entry ? entry.checkpoint : undefined;
  return !changes || !checkpoint || sha256(JSON.stringify(changes.patches?.[checkpoint.id] ?? [])) === checkpoint.hash;
}

function sealFault(file: EventsFile, { type, data }: PlanEvent): string | undefined {
  if (type !== 'activity_sealed') return undefined;
  const entries = file.calls?.slice(data.after, data.upTo) ?? [];
  if (hashOfEntries(entries) !== data.hash) return 'names calls that were changed or removed';
  return entries.every((entry) => arePatchesIntact(file, entry))
    ? undefined
    : 'names patches that were changed or removed';
}

export function checkEventsFile(file: EventsFile): ChainCheck {
  const check = new ChainCheck(file.plan);
  for (const recorded of file.events) {
    const { hash, ...event } = { ...recorded };
    check.follow({ seq: event.seq, body: JSON.stringify(event), hash });
    const source = sourceIn(event as PlanEvent);
    const text = file.sources[source ?? ''];
    if (source && (typeof text !== 'string' || sha256(text) !== source))
      check.breakAt(event.seq, 'names a text that was changed or removed');
    const fault = !check.broken && sealFault(file, event as PlanEvent);
    if (fault) check.breakAt(event.seq, fault);
  }
  check.endAt(file);
  return check;
}
