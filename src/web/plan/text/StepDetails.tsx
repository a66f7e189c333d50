import { type ReactNode, useMemo } from 'react';
import { stepOf } from '../../../plan/model/runs.ts';
import { gravestFirst } from '../../../plan/model/severity.ts';
import { stepView } from '../../../plan/views/plan-view.ts';
import { Capped } from '../../ui/Capped.tsx';
import { ExactText } from '../../ui/ExactText.tsx';
import { Fact, Facts } from '../../ui/Facts.tsx';
import { durationText, useNow } from '../../ui/time.tsx';
import { TONE_TEXT } from '../../ui/tone.ts';
import { Comments } from '../comments/Comments.tsx';
import { PanelSection } from '../common/PanelSection.tsx';
import { StepLink } from '../common/StepLink.tsx';
import { statusLineOf } from '../common/status-line.ts';
import { StepDifferences } from '../compare/Differences.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { EditorSlot } from '../draft/slots.tsx';
import { Findings, Flags } from './Findings.tsx';
import { StepButtons } from './StepChoices.tsx';
import { StepHistory } from './StepHistory.tsx';

interface RelatedProps {
  title: string;
  uids: readonly string[] | null | undefined;
  inferred?: readonly string[];
}

function Related({ title, uids, inferred }: RelatedProps): ReactNode {
  if (!uids?.length) return null;
  return (
    <PanelSection title={title}>
      <Capped items={uids} most={8} className="-my-1">
        {(uid) => <StepLink uid={uid} note={inferred?.includes(uid) ? 'inferred' : undefined} />}
      </Capped>
    </PanelSection>
  );
}

export function StatusLine({ uid }: { uid: string }): ReactNode {
  const { state, presence, now } = usePlanPage();
  const clock = useNow();
  const line = statusLineOf(state, presence, uid, now ?? clock);
  return line && <p className={TONE_TEXT[line.tone]}>{line.text}</p>;
}

/** What the open step shows under its text: the evidence, comments, links and history. */
export function StepDetails({ uid }: { uid: string }): ReactNode {
  const { state, log } = usePlanPage();
  const { graph, findings: planFindings, runFindings } = state;
  const { content, run } = stepOf(state, uid);
  const step = stepView(state, uid);
  const events = log.eventsOfStep.get(uid);
  const flags = state.content.fields.flags.filter((flag) => flag.step === uid && flag.kind !== 'input');
  const findings = useMemo(
    () => gravestFirst([...runFindings, ...planFindings].filter((one) => one.step === uid || one.path?.includes(uid))),
    [planFindings, runFindings, uid],
  );
  const timed = step.startedAt && step.endedAt && !run.startReported;

  return (
    <>
      <div className="space-y-3">
        <Facts>
          <Fact name="Failure">{(run.status !== 'failed' || graph.replacedBy.has(uid)) && step.failure}</Fact>
          <Fact name="Worker">{step.worker}</Fact>
          <Fact name="Attempts">{step.attempts > 0 && String(step.attempts)}</Fact>
          <Fact name="Took">
            {timed && durationText(Date.parse(step.endedAt ?? '') - Date.parse(step.startedAt ?? ''))}
          </Fact>
        </Facts>
        <StepButtons step={step} />
      </div>
      <div>
        <StepDifferences uid={uid} />
        <PanelSection title="Action">{step.action && <ExactText text={step.action} />}</PanelSection>
        <PanelSection title="Evidence">
          {step.evidence && <p className="whitespace-pre-wrap">{step.evidence}</p>}
        </PanelSection>
        <PanelSection title="Findings">{findings.length > 0 && <Findings findings={findings} />}</PanelSection>
        <PanelSection title="Flags">{flags.length > 0 && <Flags flags={flags} />}</PanelSection>
        <Comments step={uid} />
        <div className="grid gap-x-6 *:min-w-0 @xl:grid-cols-2">
          <Related title="Replaces" uids={content.replaces ? [content.replaces] : null} />
          <Related title="Replaced by" uids={graph.replacedBy.get(uid)} />
          <Related title="Contains" uids={graph.children.get(uid)} />
          <EditorSlot name="StepNeeds" uid={uid}>
            <Related title="Part of" uids={content.parent ? [content.parent] : null} />
            <Related title="Needs" uids={content.dependsOn} inferred={content.impliedDependsOn} />
          </EditorSlot>
          <Related title="Needed by" uids={graph.dependents.get(uid)} />
        </div>
        <PanelSection title="History">{events && <StepHistory events={events} />}</PanelSection>
      </div>
    </>
  );
}
