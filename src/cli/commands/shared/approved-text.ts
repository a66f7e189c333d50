import type { PlanholdClient } from '../../../client/api.ts';
import { readPlan, writePlan } from '../../../formats/index.ts';
import { foldAll } from '../../../plan/events/fold.ts';
import type { Plan } from '../../../plan/model/schema.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { hasEdits } from '../../../plan/revision/reviewer-edits.ts';
import { clipped } from '../../../plan/text/wording.ts';

/** Whether the plan's last text is still all of it: whole, and with no reviewer's edit over it. */
async function isAsSubmitted(client: PlanholdClient, { id, seq, revision }: Plan): Promise<boolean> {
  if (revision === 1) return true;
  for (let state: PlanState | null = null; ; ) {
    const after: number = state?.seq ?? 0;
    const { events, hasMore } = await client.events(id, { after, retryMs: Infinity });
    state = foldAll(
      events.filter((event) => event.seq <= seq),
      state,
    );
    if (hasMore && state.seq < seq) continue;
    const last = state.revisions.at(-1);
    return last?.partial === false && !last.edit && !hasEdits(state.reviewerEdits);
  }
}

/**
 * The plan for its agent to work from. Writing out another tool's file would drop its labels and layout, so an unedited
 * one is given back as it came, with the ids that Planhold knows its steps by.
 */
export async function approvedText(client: PlanholdClient, plan: Plan): Promise<string> {
  const { text } = plan.source;
  if (readPlan(text).native || !(await isAsSubmitted(client, plan))) return writePlan(plan, 'markdown');
  const steps = plan.steps
    .filter(({ isGroup }) => !isGroup)
    .map(({ id, title, irreversible }) => `- ${id}: ${clipped(title, 80)}${irreversible ? ' (irreversible)' : ''}`);
  return `${text.trimEnd()}\n\nIts steps, by id:\n${steps.join('\n')}\n`;
}
