import type { PlanEvent } from '../events/events.ts';
import { fieldsWith } from '../model/step-fields.ts';
import { maskSecrets } from '../text/secrets.ts';

/** Hashes are blanked, because a guess at a short secret could be checked against them. */
const DIGESTS = new Set(['hash', 'fingerprint', 'callHash', 'effectHash', 'scriptsHash']);
/** They name folders of the agent's machine. */
const MACHINE_PATHS = new Set(['workspace', 'folder']);
const EXIT_STATUS = /^Exit code \d+|^The user interrupted.*/;
const UNMASKED = new Set<string>(fieldsWith('masked', false));

/** A copy with every text masked. `count` is of the places, so a secret that occurs twice counts twice. */
export function maskWithin<Value>(value: Value): { value: Value; count: number } {
  let count = 0;
  const json = JSON.stringify(value, function (this: object, key, member) {
    // The description of the agent's machine is no part of the run.
    if (key === 'inventory') return null;
    if (MACHINE_PATHS.has(key)) return undefined;
    if (typeof member !== 'string') return member;
    if (DIGESTS.has(key)) return '';
    // Of a failed call's output, only the exit status is shared.
    if (key === 'reason' && 'byCall' in this) return EXIT_STATUS.exec(member)?.[0] ?? 'Its call failed.';
    if ('uid' in this && UNMASKED.has(key)) return member;
    const masked = maskSecrets(member);
    count += masked.count;
    return masked.text;
  });
  return { value: JSON.parse(json), count };
}

/** A run as it is handed to someone without an account. `masked` is null where masking was switched off. */
export interface SharedRecord {
  events: PlanEvent[];
  masked: number | null;
}

export function maskedRecord(events: readonly PlanEvent[]): SharedRecord & { masked: number } {
  const { value, count } = maskWithin([...events]);
  return { events: value, masked: count };
}

/** A share link, without its secret. */
export interface Share {
  id: string;
  createdBy: string;
  createdAt: string;
  expiresAt: string;
}
