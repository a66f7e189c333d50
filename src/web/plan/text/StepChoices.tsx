import { TriangleAlert } from 'lucide-react';
import type { FocusEvent, ReactNode } from 'react';
import { validConfirmation } from '../../../plan/model/confirmation.ts';
import { runOf } from '../../../plan/model/runs.ts';
import type { Step } from '../../../plan/model/schema.ts';
import { clipped } from '../../../plan/text/wording.ts';
import { stepView } from '../../../plan/views/plan-view.ts';
import { useMayDecide } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { firstConfirmer, type StepAct, stepActs, stepInBar } from '../context/decision.ts';
import { usePlanPage } from '../context/plan-page.ts';
import { useHasConfirmed } from '../decisions/useHasConfirmed.ts';
import { EditorSlot } from '../draft/slots.tsx';
import { FollowUps } from './FollowUps.tsx';

const OTHER_BUTTONS = {
  keep: 'Keep',
  fail: 'Mark failed',
  skip: 'Skip',
  unexpected: 'Unexpected result',
  mark: 'Mark irreversible',
  clear: 'Clear irreversible',
};

interface ButtonsProps {
  uid: string;
  labels: Partial<Record<StepAct, string>>;
  children?: ReactNode;
}

function Buttons({ uid, labels, children }: ButtonsProps): ReactNode {
  const { state, decide, highlights } = usePlanPage();
  const acts = useMayDecide() ? stepActs(state, uid).filter((act) => labels[act]) : [];
  const failureMarks = {
    onPointerEnter: () => highlights.previewFailure(uid),
    onPointerLeave: () => highlights.previewFailure(null),
    onFocus: ({ target }: FocusEvent) => target.matches(':focus-visible') && highlights.previewFailure(uid),
    onBlur: () => highlights.previewFailure(null),
  };
  return (
    <div className="flex flex-wrap gap-1.5 empty:hidden">
      {acts.map((act) => (
        <Button
          key={act}
          size="small"
          className="max-md:h-10"
          {...(act === 'fail' && failureMarks)}
          onClick={() => {
            highlights.previewFailure(null);
            decide({ act, step: uid });
          }}
        >
          {labels[act]}
        </Button>
      ))}
      {children}
    </div>
  );
}

/** What the step waits for from a reviewer. It stands above the step's text, which may be long. */
export function StepAsks({ uid }: { uid: string }): ReactNode {
  const { state } = usePlanPage();
  const step = stepView(state, uid);
  const isFailed = useMayDecide() && stepActs(state, uid).includes('pivot');
  return (
    <>
      {isFailed && <FollowUps step={step} />}
      {step.irreversible && <IrreversibleBox step={step} />}
    </>
  );
}

export function StepButtons({ step }: { step: Step }): ReactNode {
  const { state } = usePlanPage();
  const isFailed = useMayDecide() && stepActs(state, step.uid).includes('pivot');
  return (
    <Buttons uid={step.uid} labels={isFailed ? { ...OTHER_BUTTONS, skip: undefined } : OTHER_BUTTONS}>
      <EditorSlot name="Proposal" key={step.uid} step={step.uid} />
    </Buttons>
  );
}

/** Why the step is held, and where its confirmation stands. */
function IrreversibleBox({ step }: { step: Step }): ReactNode {
  const { state, selected } = usePlanPage();
  const run = runOf(state, step.uid);
  const seconded = run.confirmations.at(-2);
  const givers = [seconded?.state === 'seconded' && seconded.by.name, validConfirmation(run)?.by.name];
  const given = validConfirmation(run) && givers.filter(Boolean).join(' and ');
  const first = firstConfirmer(state, step.uid);
  const hasConfirmed = useHasConfirmed(state, step.uid);
  const inBar = stepInBar(state, selected);
  // Name the step when the decision bar's buttons are about a different one.
  const which = inBar ? ` step ${clipped(step.id, 12)}` : '';
  const labels = {
    confirm: hasConfirmed ? undefined : `Confirm${which}`,
    decline: `Decline${which}`,
    revoke: 'Revoke',
  };
  return (
    <div className="space-y-2 rounded-lg bg-caution-soft px-3 py-2.5">
      <p className="flex items-center gap-1.5 font-medium text-caution">
        <TriangleAlert />
        Irreversible
      </p>
      <p>
        {step.irreversibleReason} {given && `Confirmed by ${given}; this can be taken back until it starts.`}
        {first && `Confirmed by ${first.name}. It starts only once a second reviewer confirms too.`}
        {step.needsConfirmation &&
          !first &&
          !step.confirmationRequested &&
          'The agent will be held here. It can also be confirmed ahead.'}
      </p>
      <Buttons uid={step.uid} labels={inBar === step.uid ? { revoke: labels.revoke } : labels} />
    </div>
  );
}
