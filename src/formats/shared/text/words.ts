// Words that mean the same in every format.
import type { Depth, StepStatus } from '../../../plan/model/schema.ts';

const STATUS_WORDS: Record<StepStatus, string> = {
  pending:
    'pending|todo|to do|open|not started|planned|backlog|ready|new|blocked|deferred|on hold|未着手|待办|未开始|未完成',
  in_progress: 'in progress|inprogress|doing|wip|started|running|active|review|in review|进行中|進行中|作業中',
  completed: 'completed|complete|done|closed|finished|resolved|完成|已完成|完了|済|완료',
  failed: 'failed|失败|失敗',
  cancelled: "cancelled|canceled|skipped|dropped|won't do|wontfix|tombstone|已取消|取消|中止",
};
const STATUS_OF_WORD = new Map(
  Object.entries(STATUS_WORDS).flatMap(([status, words]) =>
    words.split('|').map((word): [string, StepStatus] => [word, status as StepStatus]),
  ),
);
const STATUS_SYMBOLS: [RegExp, StepStatus][] = [
  [/[✅✔✓☑☒●]/u, 'completed'],
  [/[🔄🚧◉]/u, 'in_progress'],
  [/[❌✗]/u, 'failed'],
  [/[✕🚫]/u, 'cancelled'],
  [/[⬜☐○⏳🔲]/u, 'pending'],
];
export const STATUS_SYMBOL = '[✅✔✓☑☒●🔄🚧◉❌✗✕🚫⬜☐○⏳🔲]\\ufe0f?';

/** Reads "done", "In-Progress", "✅" or "[x]". A word outranks the symbol beside it. */
export function parseStatus(text: string): StepStatus | undefined {
  if (text.length > 60) return undefined;
  if (/^\[[ xX]?\]$/.test(text)) return /x/i.test(text) ? 'completed' : 'pending';
  const word = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\([^()]*\d[^()]*\)/, '')
    .replace(/[^\p{L}']+/gu, ' ')
    .trim();
  return word ? STATUS_OF_WORD.get(word) : STATUS_SYMBOLS.find(([symbol]) => symbol.test(text))?.[1];
}

export function parseDepth(text: string): Depth | undefined {
  const named = /^[\W_]{0,8}(light|standard|deep)(?![a-z])(.{0,40})/i.exec(text);
  if (!named) return undefined;
  // A value that offers "deep" as an alternative counts as deep: "light | standard | deep", "standard → deep".
  return /^[\s*_`]*(?:[|/→]|[-=]>).*deep/i.test(named[2] ?? '') ? 'deep' : (named[1]?.toLowerCase() as Depth);
}

export function isNone(text: string): boolean {
  return /^[*_`(]{0,3}(?:none|nothing|no|n\/?a|nil|null|[-–—]{1,3}|无|無|なし|없음|\[\]|)[*_`).。]{0,4}$/i.test(text);
}

export function isYes(text: string): boolean {
  return !isNone(text) && !/^[\W_]{0,4}(?:no\b|not\b|n$|false|0$|否|いいえ)/i.test(text);
}
