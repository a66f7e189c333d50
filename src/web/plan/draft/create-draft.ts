import type { Plan } from '../../../client/index.ts';
import { writeMarkdown } from '../../../formats/writers/write-markdown.ts';
import { freshCopyOf } from '../../../plan/edit/copy.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { callServer } from '../../session/session.ts';

export function createDraft(file: string, project?: string | null): Promise<Plan> {
  return callServer((client) =>
    client.submit(file, { draft: true, agent: 'Any agent', project: project ?? undefined }),
  );
}

export function copyAsDraft(state: PlanState, title = state.content.fields.title): Promise<Plan> {
  const copy = { ...freshCopyOf(state), title };
  return createDraft(copy.steps.length > 0 ? writeMarkdown(copy) : JSON.stringify({ title, steps: [] }), state.project);
}
