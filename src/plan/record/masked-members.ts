// How masking treats each member of a record. One that is not named here is text, and is masked.
import type { RunRecord } from '../api/run-record.ts';
import type { PlanEvent } from '../events/events.ts';
import type { Plan } from '../model/schema.ts';

type Item<Value> = Value extends readonly (infer One)[] ? Item<One> : Value;
type IsChoice<Value> = Value extends string ? (string extends Value ? never : true) : never;
/** The names of the members, at any depth, that hold one of a fixed set of words. */
type ChoiceKeys<Value> = Value extends object
  ? {
      [Key in keyof Value]-?: true extends IsChoice<Item<Value[Key]>> ? Key : ChoiceKeys<Item<Value[Key]>>;
    }[keyof Value]
  : never;

/** Folding depends on these words, so hiding "failed" must not touch them. The compiler checks that none is missing. */
const CHOICES: Record<ChoiceKeys<PlanEvent | RunRecord | Plan> | 'code' | 'format' | 'event', true> = {
  agentState: true,
  as: true,
  basis: true,
  because: true,
  cause: true,
  change: true,
  code: true,
  decision: true,
  depth: true,
  editMode: true,
  event: true,
  format: true,
  hold: true,
  holds: true,
  kind: true,
  outcome: true,
  reasons: true,
  result: true,
  role: true,
  severity: true,
  state: true,
  status: true,
  type: true,
  what: true,
  withheld: true,
};
const WORD = /^[a-z_.-]{1,30}$/;
const UID = /^uid-[a-z\d]{1,32}$/;
const TIME = /^\d{4}-\d\d-\d\dT[\d:.]{8,12}Z$/;
/** Made by Planhold or by the agent's program. A step's `id` is its author's, and so is text. */
const IDS = new Set(['id', 'callId', 'undo', 'plan']);
const ID = /^[\w-]{1,100}$/;

/** Hashes are blanked, because a guess at a short secret could be checked against them. */
const DIGESTS = new Set(['hash', 'fingerprint', 'callHash', 'effectHash', 'scriptsHash']);
/** They name folders of the agent's machine. */
const MACHINE_PATHS = new Set(['workspace', 'folder']);
const EXIT_STATUS = /^Exit code \d+|^The user interrupted.*/;

function isStructure(holder: object, key: string, text: string): boolean {
  if (UID.test(text) || TIME.test(text)) return true;
  if (IDS.has(key)) return !('uid' in holder) && ID.test(text);
  return Object.hasOwn(CHOICES, key) && WORD.test(text);
}

function memberOf(holder: object, key: string, value: unknown, change: (text: string) => string): unknown {
  // The description of the agent's machine is no part of the run, and a plan's key may hold its name and a whole path.
  if (key === 'inventory' || (key === 'key' && 'project' in holder)) return null;
  if (MACHINE_PATHS.has(key)) return undefined;
  if (Array.isArray(value)) return value.map((item) => memberOf(holder, key, item, change));
  if (typeof value === 'object' && value !== null) {
    return Object.fromEntries(Object.entries(value).map(([name, one]) => [name, memberOf(value, name, one, change)]));
  }
  if (typeof value !== 'string') return value;
  if (DIGESTS.has(key)) return '';
  // Of a failed call's output, only the exit status is shared.
  if (key === 'reason' && 'byCall' in holder) return EXIT_STATUS.exec(value)?.[0] ?? 'Its call failed.';
  return isStructure(holder, key, value) ? value : change(value);
}

/** A copy of plain data, without what never leaves, and with each text changed. */
export function mapTexts<Value>(value: Value, change: (text: string) => string): Value {
  return memberOf({}, '', value, change) as Value;
}

/** Each different text that `value` would give away. */
export function textsIn(value: unknown): string[] {
  const texts = new Set<string>();
  mapTexts(value, (text) => {
    texts.add(text);
    return text;
  });
  return [...texts];
}
