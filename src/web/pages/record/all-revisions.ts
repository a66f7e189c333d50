import { indexSteps, type PlanGraph } from '../../../plan/model/graph.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import type { Recording } from '../../../plan/record/recording.ts';

/** Every step and edge that the plan ever had, so that one layout serves each moment. Null where it had one shape. */
export function allRevisionsGraphOf({ events, last }: Recording): PlanGraph | null {
  if (last.revision === 1) return null;
  const steps = new Map<string, StepContent>();
  for (const { type, data } of events) {
    if (type !== 'plan_created' && type !== 'plan_revised') continue;
    for (const step of data.steps) {
      const dependsOn = [...new Set([...(steps.get(step.uid)?.dependsOn ?? []), ...step.dependsOn])];
      steps.set(step.uid, { ...step, dependsOn });
    }
  }
  const gone = [...steps.keys()].filter((uid) => !last.graph.positionOf.has(uid));
  return indexSteps([...last.graph.positionOf.keys(), ...gone].flatMap((uid) => steps.get(uid) ?? []));
}
