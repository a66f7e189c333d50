import type { ReactNode } from 'react';
import { guardsOfStep } from '../../../plan/guards/guards.ts';
import type { PlanContent } from '../../../plan/model/content.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import { stepsNamed } from '../../../plan/text/wording.ts';
import { Callout } from '../../ui/Callout.tsx';

/** Warns of irreversible steps whose text gives the hook nothing to look for. */
export function UnguardedSteps({ steps, content }: { steps: readonly StepContent[]; content: PlanContent }): ReactNode {
  const ids = steps.filter((step) => guardsOfStep(step, content).length === 0).map(({ id }) => id);
  if (ids.length === 0) return null;
  return (
    <Callout tone="caution" still>
      The hook may not recognise the command of {stepsNamed(ids)}, because the text quotes none. To be sure that it is
      held, add the command to the step, in backticks.
    </Callout>
  );
}
