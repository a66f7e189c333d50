import { unplannedCalls } from '../model/held-calls.ts';
import type { Ask } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { maskBeforeCut } from '../text/secrets.ts';
import { clipped, listed } from '../text/wording.ts';

/** One line of a command or a question, fit for an inbox or a chat. */
export function maskedLine(text: string, most = 120): string {
  return clipped(maskBeforeCut(text, most).replace(/\s+/g, ' ').trim(), most);
}

export function callAndQuestionAsks({ heldCalls, questions }: PlanState): Ask[] {
  const calls = unplannedCalls({ heldCalls }).filter(({ state }) => state === 'waiting');
  return [
    ...calls.map(({ id, since, action, addsFiles, hazards, guards, confirmedBy: [first] }): Ask => {
      const isOnlyOffPlan = addsFiles && !hazards?.length && !guards?.length;
      const [what, detail] = isOnlyOffPlan
        ? ['a change outside the plan', listed(addsFiles)]
        : ['an unplanned call', action];
      const text = `Confirm ${what}${first ? `, as second to ${first.name}` : ''}: ${maskedLine(detail)}`;
      return { kind: 'confirmation', since, call: id, text };
    }),
    ...questions
      .filter(({ answer }) => answer === null)
      .map(
        ({ id, since, text }): Ask => ({ kind: 'question', since, question: id, text: `Answer: ${maskedLine(text)}` }),
      ),
  ];
}
