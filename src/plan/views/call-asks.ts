import { unplannedCalls } from '../model/held-calls.ts';
import type { Ask } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { maskSecrets } from '../text/secrets.ts';
import { clipped } from '../text/wording.ts';

/** One line of a command or a question, fit for an inbox or a chat. */
export function maskedLine(text: string, most = 120): string {
  return clipped(maskSecrets(text).text.replace(/\s+/g, ' ').trim(), most);
}

export function callAndQuestionAsks({ heldCalls, questions }: PlanState): Ask[] {
  const calls = unplannedCalls({ heldCalls }).filter(({ state }) => state === 'waiting');
  return [
    ...calls.map(({ id, since, action, confirmedBy: [first] }): Ask => {
      const text = `Confirm an unplanned call${first ? `, as second to ${first.name}` : ''}: ${maskedLine(action)}`;
      return { kind: 'confirmation', since, call: id, text };
    }),
    ...questions
      .filter(({ answer }) => answer === null)
      .map(
        ({ id, since, text }): Ask => ({ kind: 'question', since, question: id, text: `Answer: ${maskedLine(text)}` }),
      ),
  ];
}
