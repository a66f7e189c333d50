import { X } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef } from 'react';
import { stepOf } from '../../../plan/model/runs.ts';
import { gravestFirst } from '../../../plan/model/severity.ts';
import { stepView } from '../../../plan/views/plan-view.ts';
import { StatusMark } from '../../graph/render/StatusMark.tsx';
import { Button } from '../../ui/Button.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { ExactText } from '../../ui/ExactText.tsx';
import { Fact, Facts } from '../../ui/Facts.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { durationText, useNow } from '../../ui/time.tsx';
import { TONE_TEXT } from '../../ui/tone.ts';
import { Comments } from '../comments/Comments.tsx';
import { Questions } from '../comments/Questions.tsx';
import { CopyLink } from '../common/CopyLink.tsx';
import { PanelBody, PanelSection } from '../common/PanelSection.tsx';
import { StepLink } from '../common/StepLink.tsx';
import { specialStatusWord, statusLineOf } from '../common/status-line.ts';
import { StepDifferences } from '../compare/Differences.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { EditorSlot } from '../draft/slots.tsx';
import { Findings, Flags } from './Findings.tsx';
import { IrreversibleBox, StepButtons } from './StepChoices.tsx';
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

export function StepPanel({ uid }: { uid: string }): ReactNode {
  const { state, presence, log, select, now } = usePlanPage();
  const { graph, findings: planFindings, runFindings } = state;
  const { content, run } = stepOf(state, uid);
  const step = stepView(state, uid);
  const clock = useNow();
  const statusLine = statusLineOf(state, presence, uid, now ?? clock);
  const events = log.eventsOfStep.get(uid);
  const flags = state.content.fields.flags.filter((flag) => flag.step === uid && flag.kind !== 'input');
  const findings = useMemo(
    () => gravestFirst([...runFindings, ...planFindings].filter((one) => one.step === uid || one.path?.includes(uid))),
    [planFindings, runFindings, uid],
  );
  const timed = step.startedAt && step.endedAt && !run.startReported;

  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    // The link that had the focus may be gone or covered. Focus the panel in that case.
    const focused = document.activeElement;
    if (focused === document.body || focused?.closest('[inert]')) heading.current?.focus();
  }, [run.status === 'failed']);

  return (
    <>
      <div className="flex h-11 shrink-0 items-center gap-3 border-b pr-1.5 pl-4">
        <span className="truncate font-medium">
          {step.isGroup ? 'Group' : 'Step'} {step.id}
        </span>
        <StatusMark status={step.status} word={specialStatusWord(run)} className="mr-auto text-xs font-medium" />
        {now === undefined && <CopyLink uid={uid} />}
        <EditorSlot name="StepMenu" uid={uid} />
        <Button variant="quiet" size="icon" aria-label="Close step" onClick={() => select(null)}>
          <X />
        </Button>
      </div>
      <PanelBody label={`Step ${step.id}`}>
        <div className="space-y-3 p-4">
          <div>
            <h2 ref={heading} tabIndex={-1} dir="auto" className="text-[0.9375rem]/snug font-semibold outline-none">
              <EditorSlot name="StepTitle" uid={uid}>
                {step.title}
              </EditorSlot>
            </h2>
            {statusLine && <p className={`mt-1 ${TONE_TEXT[statusLine.tone]}`}>{statusLine.text}</p>}
          </div>
          <StepButtons step={step} />
          {step.irreversible && <IrreversibleBox step={step} />}
          <EditorSlot name="StepFields" uid={uid}>
            {step.description && <Prose text={step.description} />}
            <Facts>
              <Fact name="Tool">{step.tool && <code>{step.tool}</code>}</Fact>
              <Fact name="Risk">{step.risk}</Fact>
              <Fact name="Done when">{step.doneWhen}</Fact>
              <Fact name="Waits for">{step.waitsFor}</Fact>
            </Facts>
          </EditorSlot>
          <Facts>
            <Fact name="Failure">{step.failure !== statusLine?.text && step.failure}</Fact>
            <Fact name="Worker">{step.worker}</Fact>
            <Fact name="Attempts">{step.attempts > 0 && String(step.attempts)}</Fact>
            <Fact name="Took">
              {timed && durationText(Date.parse(step.endedAt ?? '') - Date.parse(step.startedAt ?? ''))}
            </Fact>
          </Facts>
        </div>
        <StepDifferences uid={uid} />
        <Questions step={uid} />
        <PanelSection title="Action">{step.action && <ExactText text={step.action} />}</PanelSection>
        <PanelSection title="Evidence">
          {step.evidence && <p className="whitespace-pre-wrap">{step.evidence}</p>}
        </PanelSection>
        <PanelSection title="Findings">{findings.length > 0 && <Findings findings={findings} />}</PanelSection>
        <PanelSection title="Flags">{flags.length > 0 && <Flags flags={flags} />}</PanelSection>
        <Comments step={uid} />
        <Related title="Replaces" uids={content.replaces ? [content.replaces] : null} />
        <Related title="Replaced by" uids={graph.replacedBy.get(uid)} />
        <Related title="Contains" uids={graph.children.get(uid)} />
        <EditorSlot name="StepNeeds" uid={uid}>
          <Related title="Part of" uids={content.parent ? [content.parent] : null} />
          <Related title="Needs" uids={content.dependsOn} inferred={content.impliedDependsOn} />
        </EditorSlot>
        <Related title="Needed by" uids={graph.dependents.get(uid)} />
        <PanelSection title="History">{events && <StepHistory events={events} />}</PanelSection>
      </PanelBody>
    </>
  );
}
