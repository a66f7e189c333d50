// The one door for everything that leaves masked: share links, exports, presentations, traces, webhooks and chat cards.
import { type RunRecord, withoutCode } from '../api/run-record.ts';
import type { PlanEvent } from '../events/events.ts';
import { findSecrets } from '../text/secrets.ts';
import { clipped } from '../text/wording.ts';
import { mapTexts, textsIn } from './masked-members.ts';
import { PrivateTexts } from './private-texts.ts';

declare const isMasked: unique symbol;

/** Only this file makes one, so a way out that asks for it cannot be given anything that has not been through here. */
export type Masked<Value> = Value & { readonly [isMasked]: true };

/** A copy with every text masked, and each secret also hidden wherever else it stands. `count` is of the places. */
export function maskWithin<Value extends object>(
  value: Value,
  known: PrivateTexts,
): { value: Masked<Value>; count: number } {
  const all = new PrivateTexts({ from: known });
  const found = textsIn(value).map((text) => ({ text, spans: findSecrets(text) }));
  for (const { text, spans } of found) for (const span of spans) all.learnSecret(text.slice(...span));
  const masked = new Map(found.map(({ text, spans }) => [text, all.hideIn(text, spans)]));
  let count = 0;
  const copy = mapTexts(value, (text) => {
    const result = masked.get(text);
    count += result?.count ?? 0;
    return result?.text ?? '';
  });
  return { value: copy as Masked<Value>, count };
}

const SPACE_OR_INVISIBLE = /[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu;

/** A text for a message, and how many characters it may have. */
export class Line {
  readonly text: string;
  readonly most: number;

  constructor(text: string, most: number) {
    this.text = text;
    this.most = most;
  }
}

type WithLines<Value> = Value extends Line
  ? string
  : Value extends object
    ? { [Key in keyof Value]: WithLines<Value[Key]> }
    : Value;

/** Copies `masked`, with a short line wherever `draft` has a `Line`. */
function withLines(draft: unknown, masked: unknown): unknown {
  if (draft instanceof Line) return clipped((masked as Line).text.replace(SPACE_OR_INVISIBLE, ' ').trim(), draft.most);
  if (typeof masked !== 'object' || masked === null) return masked;
  const members = Object.entries(masked).map(([key, one]) => [
    key,
    withLines((draft as Record<string, unknown>)[key], one),
  ]);
  return Array.isArray(masked) ? members.map(([, one]) => one) : Object.fromEntries(members);
}

/**
 * For chats and webhooks. A `Line` is cut only after it was masked, because a secret that is cut short would not be
 * recognised. `own` is added as it is, and is for Planhold's own words and links.
 */
export function maskedMessage<Draft extends object, Own extends object>(
  draft: Draft,
  own: Own,
  known: PrivateTexts,
): Masked<WithLines<Draft> & Own> {
  return { ...(withLines(draft, maskWithin(draft, known).value) as object), ...own } as Masked<WithLines<Draft> & Own>;
}

/** For a message that tells of no plan. */
export function ownWords<Own extends object>(own: Own): Masked<Own> {
  return own as Masked<Own>;
}

/** A run as it is handed to someone without an account. `masked` is null where masking was switched off. */
export interface SharedRecord {
  events: PlanEvent[];
  run?: RunRecord;
  masked: number | null;
}

/** A page of it. When `maskVersion` changes, the pages before it may show what is now hidden, and are to be read again. */
export interface SharedPage extends SharedRecord {
  masked: number;
  maskVersion: string;
  hasMore: boolean;
  cursor?: string;
}

/** `code` keeps patches and failures' outputs, masked. */
export function maskedRecord(
  { events, run }: { events: readonly PlanEvent[]; run?: RunRecord },
  known: PrivateTexts,
  { code = false } = {},
): Masked<SharedRecord & { masked: number }> {
  const { value, count } = maskWithin({ events: [...events], run: run && !code ? withoutCode(run) : run }, known);
  return { ...value, masked: count };
}
