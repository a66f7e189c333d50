import { type RunRecord, withoutCode } from '../api/run-record.ts';
import type { PlanEvent } from '../events/events.ts';
import type { Workspace } from '../model/state.ts';
import { fieldsWith } from '../model/step-fields.ts';
import { findSecrets, hideSpans, MASK } from '../text/secrets.ts';

/** Hashes are blanked, because a guess at a short secret could be checked against them. */
const DIGESTS = new Set(['hash', 'fingerprint', 'callHash', 'effectHash', 'scriptsHash']);
/** They name folders of the agent's machine. */
const MACHINE_PATHS = new Set(['workspace', 'folder']);
const EXIT_STATUS = /^Exit code \d+|^The user interrupted.*/;
const HOME_FOLDER = /(?<![\w.~/-])(?:\/(?:home|Users)\/[^/\s"']+|\/root|[A-Z]:\\{1,2}Users\\{1,2}[^\\\s"']+)(?=[/\\])/g;
const SHORTEST_KNOWN = 6;
const MOST_KNOWN = 200;
const WORDLIKE = /^[A-Za-z_ -]{1,19}$/;
const UNMASKED = new Set<string>(fieldsWith('masked', false));

/** A copy with every text masked, and each secret also hidden wherever else it stands. `count` is of the places, so a secret that occurs twice counts twice. */
export function maskWithin<Value>(value: Value): { value: Value; count: number } {
  let count = 0;
  const secrets = new Set<string>();
  const roots = new Set<string>();
  const json = JSON.stringify(value, function (this: object, key, member) {
    // The description of the agent's machine is no part of the run.
    if (key === 'inventory') return null;
    if (key === 'workspace' && member?.root) roots.add(member.root);
    if (MACHINE_PATHS.has(key)) return undefined;
    // A plan's key may hold the host's name and the file's whole path.
    if (key === 'key' && 'project' in this) return null;
    if (typeof member !== 'string') return member;
    if (DIGESTS.has(key)) return '';
    // Of a failed call's output, only the exit status is shared.
    if (key === 'reason' && 'byCall' in this) return EXIT_STATUS.exec(member)?.[0] ?? 'Its call failed.';
    if ('uid' in this && UNMASKED.has(key)) return member;
    const spans = findSecrets(member);
    for (const span of spans) secrets.add(member.slice(...span));
    const masked = hideSpans(member, spans);
    count += masked.count;
    return masked.text;
  });
  // A short or wordlike secret, such as "postgres", would hide ordinary text too.
  const known = [...secrets]
    .filter((secret) => secret.length >= SHORTEST_KNOWN && !WORDLIKE.test(secret))
    .slice(0, MOST_KNOWN);
  const again = function (this: object, key: string, member: unknown): unknown {
    if (typeof member !== 'string' || ('uid' in this && UNMASKED.has(key))) return member;
    let text = member;
    for (const secret of known) {
      if (!text.includes(secret)) continue;
      count += text.split(secret).length - 1;
      text = text.replaceAll(secret, MASK);
    }
    for (const root of roots) if (root.length > 1) text = text.replaceAll(`${root}/`, '');
    return text.replace(HOME_FOLDER, '~');
  };
  const masked = JSON.parse(json, again);
  return { value: masked, count };
}

/** A run as it is handed to someone without an account. `masked` is null where masking was switched off. */
export interface SharedRecord {
  events: PlanEvent[];
  run?: RunRecord;
  masked: number | null;
}

interface MaskOptions {
  /** Keeps patches and failures' outputs, masked. */
  code?: boolean;
  /** For a part of a log that may lack the event that names the project's folder. */
  workspace?: Workspace | null;
}

/** The log and the run are masked together, so that a secret found in one is hidden in the other. */
export function maskedRecord(
  events: readonly PlanEvent[],
  run?: RunRecord,
  { code, workspace }: MaskOptions = {},
): SharedRecord & { masked: number } {
  const { value, count } = maskWithin({ workspace, events: [...events], run: run && !code ? withoutCode(run) : run });
  return { events: value.events, run: value.run, masked: count };
}

/** A share link, without its secret. */
export interface Share {
  id: string;
  createdBy: string;
  createdAt: string;
  expiresAt: string;
}
