// What a revision works out from its own words. None of it is compared, so none of it makes a revision.
import { plannedFiles } from '../checks/planned-files.ts';
import { plannedChecks } from '../checks/verification.ts';
import { type PlanContent, statedFiles } from '../model/content.ts';

export function withFilesAndChecks({ fields, steps: all }: PlanContent): PlanContent {
  const live = all.filter(({ dropped }) => !dropped);
  const { ofSteps, ofPlan } = plannedFiles(live, fields.notes, statedFiles(fields));
  let next = 0;
  const steps = all.map((step) => ({ ...step, files: step.dropped ? [] : (ofSteps[next++] ?? []) }));
  const checks = plannedChecks(
    steps.filter(({ dropped }) => !dropped),
    fields.notes,
  );
  return { fields: { ...fields, files: ofPlan, checks }, steps };
}
