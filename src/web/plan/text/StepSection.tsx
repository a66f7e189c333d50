import { TriangleAlert, X } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import type { Finding } from '../../../plan/model/schema.ts';
import type { StepState } from '../../../plan/model/state.ts';
import type { Seen } from '../../../plan/views/run-view.ts';
import { StatusMark } from '../../graph/render/StatusMark.tsx';
import type { StepDecoration } from '../../graph/scene/decorations.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Prose } from '../../ui/Prose.tsx';
import { Title } from '../../ui/Title.tsx';
import { CommentList } from '../comments/Comments.tsx';
import { CopyLink } from '../common/CopyLink.tsx';
import { specialStatusWord } from '../common/status-line.ts';
import { usePlanPage } from '../context/plan-page.ts';
import { EditorSlot } from '../draft/slots.tsx';
import { Findings } from './Findings.tsx';
import { StepAsks } from './StepChoices.tsx';
import { StatusLine, StepDetails } from './StepDetails.tsx';

interface StepSectionProps extends StepState {
  /** It is the page's selection. */
  isCurrent: boolean;
  /** It shows its fields and actions. */
  isOpen: boolean;
  /** It stands in for the step's card, where the page has no room for a graph beside it. */
  isCard: boolean;
  seen: Seen | undefined;
  mark: StepDecoration | undefined;
  warnings: readonly Finding[] | undefined;
  hasComments: boolean;
  onOpen: (uid: string) => void;
}

const FACTS = { tool: 'Tool', risk: 'Risk', doneWhen: 'Done when', waitsFor: 'Waits for' } as const;

function StepText({ content }: Pick<StepState, 'content'>): ReactNode {
  const stated = (Object.keys(FACTS) as (keyof typeof FACTS)[]).filter((field) => content[field]);
  return (
    <>
      {content.description && <Prose text={content.description} />}
      {stated.length > 0 && (
        <dl className="flex flex-wrap gap-x-5 gap-y-1">
          {stated.map((field) => (
            <div key={field} className="flex gap-2">
              <dt className="shrink-0 text-muted">{FACTS[field]}</dt>
              <dd dir="auto">
                <Title text={content[field] ?? ''} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </>
  );
}

function Tools({ uid }: { uid: string }): ReactNode {
  const { select, now } = usePlanPage();
  return (
    <div className="-my-1 -mr-2 ml-auto flex shrink-0 gap-3 max-md:-my-2">
      {now === undefined && <CopyLink uid={uid} />}
      <EditorSlot name="StepMenu" uid={uid} />
      <Button variant="quiet" size="icon" aria-label="Close step" onClick={() => select(null)}>
        <X />
      </Button>
    </div>
  );
}

/** In a task list a title is all that a step says, and a page of headings would be hard to read. */
function titleClassOf({ content, run }: StepState): string {
  if (run.progress) return 'text-lg/7 font-semibold tracking-tight';
  return content.description ? 'text-base/6 font-semibold tracking-tight' : 'text-[0.875rem]/6 font-medium';
}

function Section(props: StepSectionProps): ReactNode {
  const { content, run, isCurrent, isOpen, isCard, seen, mark, warnings, hasComments, onOpen } = props;
  const { uid, id, title, irreversible } = content;
  const isGroup = run.progress !== null;
  const name = `${isGroup ? 'Group' : 'Step'} ${id}`;
  const isTroubled = run.status === 'in_progress' || run.status === 'failed' || run.flagged;
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: the button that names the step does the same
    <section
      aria-label={name}
      tabIndex={-1}
      data-step-uid={uid}
      data-step-id={isCard ? id : undefined}
      data-status={run.status}
      data-current={isCurrent || undefined}
      data-open={isOpen || undefined}
      className="step-section"
      onClick={({ currentTarget, target }) => {
        // Menus and dialogs send their clicks here too, and so does the end of selecting text.
        const isOnText = currentTarget.contains(target as Node) && !(target as Element).closest('a, button, summary');
        if (isOnText && !(isOpen && isCurrent) && !getSelection()?.toString()) onOpen(uid);
      }}
    >
      <div>
        <div className="flex min-h-6 items-center gap-2.5 text-xs">
          <button
            type="button"
            aria-label={`${name}: details`}
            aria-expanded={isOpen}
            className="h-6 min-w-0 truncate font-medium text-muted hover:text-accent"
            onClick={() => onOpen(uid)}
          >
            {isGroup && !content.ownId ? 'Group' : name}
          </button>
          {(run.status !== 'pending' || seen || isOpen) && (
            <StatusMark status={seen ?? run.status} word={specialStatusWord(run)} className="font-medium" />
          )}
          {irreversible && !isOpen && (
            <Badge tone="caution">
              <TriangleAlert />
              Irreversible
            </Badge>
          )}
          {mark?.badge && mark.tone && <Badge tone={mark.tone}>{mark.badge}</Badge>}
          {isOpen && <Tools uid={uid} />}
        </div>
        <h2 dir="auto" className={`mt-0.5 ${titleClassOf(props)}`}>
          {isOpen ? (
            <EditorSlot name="StepTitle" uid={uid}>
              <Title text={title} />
            </EditorSlot>
          ) : (
            <Title text={title} />
          )}
        </h2>
        {(isOpen || (isTroubled && !isGroup)) && <StatusLine uid={uid} />}
      </div>
      {isOpen ? (
        <>
          <StepAsks uid={uid} />
          <EditorSlot name="StepFields" uid={uid}>
            <StepText content={content} />
          </EditorSlot>
          <StepDetails uid={uid} />
        </>
      ) : (
        <>
          <StepText content={content} />
          {warnings && <Findings findings={warnings} />}
          {hasComments && <CommentList step={uid} />}
        </>
      )}
    </section>
  );
}

/** One step in the plan's text. It takes what it shows as props, so that another step's event does not redraw it. */
export const StepSection = memo(Section);
