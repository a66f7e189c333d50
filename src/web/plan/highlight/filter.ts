import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';

/** A step must fit every facet that has a choice, and any one choice within it. */
export interface Filter {
  text: string;
  status: readonly string[];
  risk: readonly string[];
  tool: readonly string[];
  file: readonly string[];
}

export const NO_FILTER: Filter = { text: '', status: [], risk: [], tool: [], file: [] };

export function countChoices({ status, risk, tool, file }: Filter): number {
  return status.length + risk.length + tool.length + file.length;
}

/** Case and accents make no difference. */
function plain(text: string): string {
  return text
    .normalize('NFKD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}

const searchable = new WeakMap<StepContent, string>();

function textOf(step: StepContent): string {
  const { id, title, description, tool, risk, doneWhen } = step;
  const text = searchable.get(step) ?? plain([id, title, description, tool, risk, doneWhen].join(' '));
  searchable.set(step, text);
  return text;
}

function risksOf({ irreversible, risk }: StepContent): string[] {
  return [irreversible && 'irreversible', risk && !/^none\W*$/i.test(risk) && 'stated'].filter(
    (kind) => typeof kind === 'string',
  );
}

export function stepsMatching(state: PlanState, { text, status, risk, tool, file }: Filter): StepContent[] {
  const words = plain(text).split(/\s+/);
  return state.content.steps.filter(
    (step) =>
      (status.length === 0 || status.includes(runOf(state, step.uid).status)) &&
      (risk.length === 0 || risksOf(step).some((kind) => risk.includes(kind))) &&
      (tool.length === 0 || tool.includes(step.tool ?? '')) &&
      (file.length === 0 || step.files.some((path) => file.includes(path))) &&
      words.every((word) => textOf(step).includes(word)),
  );
}
