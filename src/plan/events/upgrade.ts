// Brings a stored event up to today's shape as it is read. The store, `/events` and exports keep the original.
import { EMPTY_CONTENT } from '../model/content.ts';
import { Problem } from '../model/problem.ts';
import { ALL_STEP_FIELDS, blankStep, type StepContent } from '../model/step-fields.ts';
import { clipped } from '../text/wording.ts';
import { EVENT_VERSION, type PlanEvent } from './events.ts';
import { EVENT_TRAITS } from './traits.ts';

/** Returns the same object where nothing is missing. Throws for an event that a newer Planhold wrote. */
export function upgradeEvent(event: PlanEvent): PlanEvent {
  if (event.version > EVENT_VERSION || !Object.hasOwn(EVENT_TRAITS, event.type)) throw newerVersion(event);
  switch (event.type) {
    case 'plan_created': {
      const { fields, steps } = event.data;
      const hasAllFields = Object.keys(EMPTY_CONTENT.fields).every((name) => name in fields);
      if (hasAllFields && steps.every(isComplete)) return event;
      const filled = { fields: { ...EMPTY_CONTENT.fields, ...fields }, steps: steps.map(completed) };
      return { ...event, data: { ...event.data, ...filled } };
    }
    case 'plan_revised':
    case 'plan_resubmitted': {
      const steps = event.type === 'plan_revised' ? event.data.steps : [];
      const { removed } = event.data.reviewerEdits;
      if (steps.every(isComplete) && removed.every(isComplete)) return event;
      const reviewerEdits = { ...event.data.reviewerEdits, removed: removed.map(completed) };
      if (event.type === 'plan_resubmitted') return { ...event, data: { ...event.data, reviewerEdits } };
      return { ...event, data: { ...event.data, reviewerEdits, steps: steps.map(completed) } };
    }
    default:
      return event;
  }
}

function isComplete(step: StepContent): boolean {
  return ALL_STEP_FIELDS.every((field) => field in step);
}

function completed(step: StepContent): StepContent {
  return { ...blankStep(step.uid), ...step };
}

function newerVersion({ seq, type, version }: PlanEvent): Problem {
  const event = `event ${seq} of this plan ("${clipped(String(type), 60)}", format ${version})`;
  return new Problem('newer_version', `A newer Planhold wrote ${event}. Upgrade Planhold to open the plan.`);
}
