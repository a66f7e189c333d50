import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { validConfirmation } from '../../plan/confirmation.ts';
import { runOf } from '../../plan/runs.ts';
import type { Step } from '../../plan/schema.ts';
import { clipped } from '../../plan/wording.ts';
import { stepInBar } from '../decisions/DecisionBar.tsx';
import { type StepAct, stepActs } from '../decisions/decision.ts';
import { usePlanPage } from '../review/context.ts';
import { useMayDecide } from '../session/session.ts';
import { Button } from '../ui/Button.tsx';

const OTHER_BUTTONS = {
  keep: 'Keep',
  fail: 'Mark failed',
  skip: 'Skip',
  mark: 'Mark irreversible',
  clear: 'Clear irreversible',
};

function Buttons({ uid, labels }: { uid: string; labels: Partial<Record<StepAct, string>> }): ReactNode {
  const { state, decide } = usePlanPage();
  const acts = useMayDecide() ? stepActs(state, uid).filter((act) => labels[act]) : [];
  if (acts.length === 0) return null;
  return (
    <div className="flex flex-wrap gap-1.5">
      {acts.map((act) => (
        <Button key={act} size="small" className="max-md:h-10" onClick={() => decide({ act, step: uid })}>
          {labels[act]}
        </Button>
      ))}
    </div>
  );
}

export function StepButtons({ uid }: { uid: string }): ReactNode {
  return <Buttons uid={uid} labels={OTHER_BUTTONS} />;
}

/** Why the step is held, and where its confirmation stands. */
export function IrreversibleBox({ step }: { step: Step }): ReactNode {
  const { state, selected } = usePlanPage();
  const given = validConfirmation(runOf(state, step.uid));
  const inBar = stepInBar(state, selected);
  // Told apart from the bar's buttons, where those are about another step.
  const which = inBar ? ` step ${clipped(step.id, 12)}` : '';
  const labels = { confirm: `Confirm${which}`, decline: `Decline${which}`, revoke: 'Revoke' };
  return (
    <div className="space-y-2 rounded-lg bg-caution-soft px-3 py-2.5">
      <p className="flex items-center gap-1.5 font-medium text-caution">
        <TriangleAlert />
        Irreversible
      </p>
      <p>
        {step.irreversibleReason} {given && `Confirmed by ${given.by.name}; this can be taken back until it starts.`}
        {step.needsConfirmation &&
          !step.confirmationRequested &&
          'The agent will be held here. It can also be confirmed ahead.'}
      </p>
      {inBar !== step.uid && <Buttons uid={step.uid} labels={labels} />}
    </div>
  );
}
