// The parts of a plan's text that stand before its steps, and after them.
import { memo, type ReactNode, useMemo } from 'react';
import type { PlanFields } from '../../../plan/model/content.ts';
import { gravestFirst } from '../../../plan/model/severity.ts';
import { clipped, lettersOf } from '../../../plan/text/wording.ts';
import { REVIEW_REASONS } from '../../../plan/views/summary.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { Capped } from '../../ui/Capped.tsx';
import { Fact, Facts } from '../../ui/Facts.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Ago } from '../../ui/time.tsx';
import { Comments } from '../comments/Comments.tsx';
import { Questions } from '../comments/Questions.tsx';
import { PanelSection, PlanSection } from '../common/PanelSection.tsx';
import { RevisionChanges, unapprovedRevisions } from '../common/RevisionChanges.tsx';
import { StepLink } from '../common/StepLink.tsx';
import { ChangedWords } from '../compare/ChangedWords.tsx';
import { Differences } from '../compare/Differences.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { EditorSlot } from '../draft/slots.tsx';
import { Findings, Flags } from './Findings.tsx';
import { HeldCallSections } from './HeldCallSections.tsx';
import { notesAroundSteps } from './notes.ts';
import { Summary } from './Summary.tsx';

const LONGEST_NOTES = 40_000;
/** Hold reasons that the rest of the page already shows. */
const PLAIN_REASONS = ['deep', 'changes_requested', 'errors'];

function Notes({ part }: { part: 'before' | 'after' }): ReactNode {
  const { notes } = usePlanPage().state.content.fields;
  const text = useMemo(() => notesAroundSteps(notes)[part], [notes, part]);
  const [field, title] =
    part === 'before' ? (['notes', 'Notes'] as const) : (['closingNotes', 'Closing notes'] as const);
  return (
    <PlanSection field={field} title={title} isTitleHidden>
      {text && (
        <>
          <Prose text={clipped(text, LONGEST_NOTES)} />
          {text.length > LONGEST_NOTES && <p className="mt-2 text-muted">The rest is under Document.</p>}
        </>
      )}
    </PlanSection>
  );
}

/** A goal that the reader took from the opening of the notes would stand there twice, so it goes after the steps. */
function Goal({ part }: { part: 'before' | 'after' }): ReactNode {
  const { state, log } = usePlanPage();
  const { goal } = state.content.fields;
  // By the saved plan, so that the field stays in place while it is typed in.
  const saved = (log.contents.get(state.revision) ?? state.content).fields;
  const start = lettersOf(saved.goal.slice(0, 200));
  const isRepeated = start !== '' && lettersOf(saved.notes.slice(0, 600)).includes(start);
  if (isRepeated !== (part === 'after')) return null;
  return (
    <PlanSection field="goal" title="Goal">
      {goal && <Prose text={goal} />}
    </PlanSection>
  );
}

/** First what affects the decision, then the plan's own opening. */
export function Opening(): ReactNode {
  const { state, highlights } = usePlanPage();
  const { content, originalGoal } = state;
  const { comparison } = highlights;
  const { goal, doneWhen } = content.fields;
  // A warning about one step stands with that step.
  const findings = useMemo(
    () =>
      gravestFirst([...state.runFindings, ...state.findings]).filter(
        ({ severity, step }) =>
          severity === 'error' || (severity === 'warning' && !state.graph.positionOf.has(step ?? '')),
      ),
    [state.runFindings, state.findings, state.graph],
  );
  const unapproved = unapprovedRevisions(state);
  const revisions = unapproved.length > 0 ? unapproved : state.revisions.slice(1).slice(-1);
  const reasons = state.outcome ? [] : (state.review?.reasons ?? []);
  const unusualReasons = reasons.filter((reason) => !PLAIN_REASONS.includes(reason));

  return (
    <section aria-label="Overview">
      <h2 className="sr-only">Overview</h2>
      <EditorSlot name="Pending" />
      <PanelSection title="Why it is blocked">
        {state.block && !state.outcome && (
          <Callout tone="danger" still>
            <p>{state.block.reason}</p>
            <StepLink uid={state.block.step} />
          </Callout>
        )}
      </PanelSection>
      <PanelSection title="Why the agent stopped">
        {state.stoppedByAgent?.reason && (
          <Callout tone="neutral" still>
            {state.stoppedByAgent.reason}
          </Callout>
        )}
      </PanelSection>
      <PanelSection title="Why it is in review">
        {unusualReasons.length > 0 && (
          <Callout tone="caution" still>
            {unusualReasons.map((reason) => REVIEW_REASONS[reason]).join(' ')}
          </Callout>
        )}
      </PanelSection>
      <HeldCallSections state={state} />
      <Goal part="before" />
      <PanelSection title={`Against the original goal, of revision ${originalGoal?.revision}`}>
        {originalGoal && originalGoal.goal !== goal && !comparison?.diff.fields.includes('goal') && (
          <ChangedWords before={originalGoal.goal} after={goal} />
        )}
      </PanelSection>
      <Summary />
      <PanelSection title="Findings">{findings.length > 0 && <Findings findings={findings} linked />}</PanelSection>
      <PanelSection title="What changed">
        {comparison ? (
          <Differences comparison={comparison} />
        ) : (
          revisions.length > 0 && <RevisionChanges revisions={revisions} />
        )}
      </PanelSection>
      <Questions />
      <PlanSection field="doneWhen" title="Done when">
        {doneWhen && <Prose text={doneWhen} />}
      </PlanSection>
      <Notes part="before" />
    </section>
  );
}

export function Closing(): ReactNode {
  const { state } = usePlanPage();
  const { fields } = state.content;
  const { assumptions, depth } = fields;
  const flags = fields.flags.filter(({ kind }) => kind !== 'input');
  const hints = useMemo(
    () => [...state.runFindings, ...state.findings].filter(({ severity }) => severity === 'info'),
    [state.runFindings, state.findings],
  );
  return (
    <div>
      <Notes part="after" />
      <PlanSection field="flags" title="Flags">
        {flags.length > 0 && <Flags flags={flags} linked />}
      </PlanSection>
      <PlanSection field="assumptions" title="Assumptions">
        {assumptions.length > 0 && (
          <Capped items={assumptions} className="list-disc space-y-1 pl-4 marker:text-muted">
            {(assumption) => <Prose text={assumption} />}
          </Capped>
        )}
      </PlanSection>
      <Background fields={fields} />
      <Goal part="after" />
      <hr className="my-3" />
      <Comments />
      <PanelSection title="Good to know">{hints.length > 0 && <Findings findings={hints} linked />}</PanelSection>
      <PlanSection field="about" title="About">
        <Facts>
          <Fact name="Agent">{state.agent}</Fact>
          <Fact name="Holds">{state.enforcedBy ? 'Enforced by a hook' : 'Cooperative: no hook enforces them'}</Fact>
          <Fact name="Project">{state.project}</Fact>
          <Fact name="Folder">{state.workspace && <code>{state.workspace.root}</code>}</Fact>
          <Fact name="Branch">{state.workspace?.branch}</Fact>
          <Fact name="Submitted">
            <Ago at={state.createdAt} />
          </Fact>
          <Fact name="Depth">{depth}</Fact>
          <Fact name="Attempts">{state.maxAttempts} for each step</Fact>
          <Fact name="Step starts">{state.maxSteps !== null && `${state.starts} of ${state.maxSteps}`}</Fact>
          <Fact name="Id">
            <code className="select-all">{state.id}</code>
          </Fact>
        </Facts>
      </PlanSection>
    </div>
  );
}

function BackgroundSections({ fields: { risks, apis, files } }: { fields: PlanFields }): ReactNode {
  return (
    <>
      <PlanSection field="risks" title="Risks">
        {risks.length > 0 && (
          <Capped items={risks} className="space-y-3">
            {({ risk, mitigation, severity }) => (
              <>
                <p className="flex items-start justify-between gap-2">
                  {risk}
                  {severity && (
                    <Badge tone={/high|critical/i.test(severity) ? 'danger' : 'neutral'}>{clipped(severity, 16)}</Badge>
                  )}
                </p>
                <p className="text-muted">{mitigation}</p>
              </>
            )}
          </Capped>
        )}
      </PlanSection>
      <PlanSection field="apis" title="APIs">
        {apis.length > 0 && (
          <Capped items={apis}>
            {({ name, versionRequirement, purpose }) => (
              <>
                <code>{name}</code> {versionRequirement}
                <p className="text-muted">{purpose}</p>
              </>
            )}
          </Capped>
        )}
      </PlanSection>
      <PlanSection field="files" title="Files">
        {files.length > 0 && (
          <Capped items={files} className="space-y-1">
            {({ path, changeType }) => (
              <p className="flex justify-between gap-3">
                <span className="font-mono text-xs/5">{path}</span>
                <span className="shrink-0 text-muted">{changeType}</span>
              </p>
            )}
          </Capped>
        )}
      </PlanSection>
    </>
  );
}

const Background = memo(BackgroundSections);
