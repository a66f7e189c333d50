// What a team's policy asks of a plan, beyond the rules.
import { deepest } from './content.ts';
import type { Actor, Ask } from './schema.ts';
import type { Policy } from './team.ts';

/** Events that a policy causes carry this actor, never the person or agent whose call set it off. */
export const POLICY: Actor = { id: 'policy', name: 'Policy', role: 'admin' };

const MOST_REMINDERS = 3;

/** A project's policy cannot lift anything that the server's demands. */
export function strictest(one: Policy, other: Policy = {}): Policy {
  const soonest = (...minutes: (number | undefined)[]): number | undefined =>
    minutes.filter((value) => value !== undefined).sort((a, b) => a - b)[0];
  return {
    minDepth: deepest(one.minDepth, other.minDepth),
    confirmTools: [...(one.confirmTools ?? []), ...(other.confirmTools ?? [])],
    confirmCommands: [...(one.confirmCommands ?? []), ...(other.confirmCommands ?? [])],
    allowTools: [...(one.allowTools ?? []), ...(other.allowTools ?? [])],
    allowCommands: [...(one.allowCommands ?? []), ...(other.allowCommands ?? [])],
    allowances: [...(one.allowances ?? []), ...(other.allowances ?? [])],
    twoReviewers: one.twoReviewers || other.twoReviewers,
    holdToPlan: one.holdToPlan || other.holdToPlan,
    remindAfterMinutes: soonest(one.remindAfterMinutes, other.remindAfterMinutes),
    deadlineMinutes: soonest(one.deadlineMinutes, other.deadlineMinutes),
    deadlineSince: ((other.deadlineMinutes ?? Infinity) < (one.deadlineMinutes ?? Infinity) ? other : one)
      .deadlineSince,
  };
}

const plain = (text: string): string =>
  text
    .toLowerCase()
    .replace(/["'\\]/g, '')
    .replace(/\s+/g, ' ');
const isWordy = (character: string | undefined): boolean => /[\p{L}\p{N}_]/u.test(character ?? '');

/** Whether the text contains the pattern as whole words. * matches anything. */
function mentions(text: string, pattern: string): boolean {
  const parts = plain(pattern).trim().split('*');
  let from = 0;
  return parts.every((part, index) => {
    for (let at = text.indexOf(part, from); at !== -1; at = text.indexOf(part, at + 1)) {
      const startsInWord = index === 0 && isWordy(part[0]) && isWordy(text[at - 1]);
      const endsInWord = index === parts.length - 1 && isWordy(part.at(-1)) && isWordy(text[at + part.length]);
      from = at + part.length;
      if (!startsInWord && !endsInWord) return true;
    }
    return false;
  });
}

/** Why the policy wants this confirmed, if it does. An action that calls a listed tool counts as using it. */
export function policyReason(
  policy: Policy,
  { tool, action }: { tool?: string | null; action?: string | null },
): string | undefined {
  const { confirmTools = [], confirmCommands = [] } = policy;
  if (confirmTools.length + confirmCommands.length === 0) return undefined;
  const texts = [tool, action].flatMap((text) => (text ? [plain(text)] : []));
  const found = [...confirmTools, ...confirmCommands].find((pattern) => texts.some((text) => mentions(text, pattern)));
  return found && `The policy has "${found}" confirmed every time.`;
}

/** A word of a pattern against a word of a command. Its * stands for any characters, but no path may climb with "..". */
function wordMatches(pattern: string, word: string | null | undefined): boolean {
  if (typeof word !== 'string') return false;
  if (!pattern.includes('*')) return pattern === word;
  const [first = '', ...rest] = pattern.split('*');
  return (
    !word.includes('..') && word.startsWith(first) && word.endsWith(rest.at(-1) ?? '') && mentions(plain(word), pattern)
  );
}

/** Unlike a pattern that demands a confirmation, one that allows must describe the whole command. A last word of * stands for the rest. */
export function isAllowedBy(patterns: readonly string[] | undefined, words: readonly (string | null)[]): boolean {
  return (patterns ?? []).some((pattern) => {
    const wanted = pattern.trim().split(/\s+/);
    const hasRest = wanted.length > 1 && wanted.at(-1) === '*' && wanted.pop();
    return (hasRest || wanted.length === words.length) && wanted.every((word, at) => wordMatches(word, words[at]));
  });
}

/** When the policy next acts on something that waits for a person, in epoch milliseconds. */
export function timersFor(policy: Policy, ask: Ask, remindedAt: string | null): { remind: number; expire: number } {
  const since = Date.parse(ask.since);
  const every = (policy.remindAfterMinutes ?? Infinity) * 60_000;
  const sent = Math.max(0, Math.floor((Date.parse(remindedAt ?? ask.since) - since) / every));
  const expires = ask.kind === 'review' || ask.kind === 'confirmation';
  return {
    remind: sent < MOST_REMINDERS ? since + (sent + 1) * every : Infinity,
    expire:
      Math.max(since, policy.deadlineSince ?? 0) + (expires ? (policy.deadlineMinutes ?? Infinity) * 60_000 : Infinity),
  };
}

export function withDeadline(policy: Policy, ask: Ask): Ask {
  const { expire } = timersFor(policy, ask, null);
  return expire === Infinity ? ask : { ...ask, expiresAt: new Date(expire).toISOString() };
}
