import { StepLines } from './line-counts.ts';
import './step-node.css';
import type { NodeProps } from '@xyflow/react';
import { ChevronDown, ChevronRight, CircleAlert, Flag, TriangleAlert } from 'lucide-react';
import { memo, type ReactElement, use } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Progress } from '../../../plan/model/schema.ts';
import { counted } from '../../../plan/text/wording.ts';
import { fileNameOf } from '../../ui/file-name.ts';
import { Title } from '../../ui/Title.tsx';
import { useView, useViewStore } from '../scene/view-store.ts';
import { useTypedTitle } from './overlay.ts';
import { StatusMark } from './StatusMark.tsx';
import { accessibleNameOf, isFlagged, type StepLook, statusWordOf, stepLookOf } from './step-look.ts';

function Tags({ look }: { look: StepLook }): ReactElement {
  const { run, irreversible, findings, decoration } = look;
  const isError = findings?.[0]?.severity === 'error';
  return (
    <span className="graph-tags">
      {decoration?.badge && (
        <span className="graph-tag" data-tone={decoration.tone ?? 'accent'}>
          {decoration.badge}
        </span>
      )}
      {findings && (
        <span
          className="graph-tag"
          data-tone={isError ? 'danger' : 'neutral'}
          title={findings.map((finding) => finding.message).join('\n')}
        >
          <CircleAlert aria-hidden />
          {isError ? (findings[0]?.path ? 'Cycle' : 'Error') : findings.length}
        </span>
      )}
      {isFlagged(look) && (
        <span className="graph-tag" data-tone="caution" title="Built on a step that has since failed">
          <Flag aria-hidden />
          Flagged
        </span>
      )}
      {irreversible > 0 && (
        <span className="graph-tag" data-tone="irreversible">
          <TriangleAlert aria-hidden />
          {run.progress ? `${irreversible} irreversible` : 'Irreversible'}
        </span>
      )}
    </span>
  );
}

function Tally({ progress }: { progress: Progress }): ReactElement {
  const { completed, failed, total } = progress;
  return (
    <span className="graph-tally" title={`${completed} of ${counted(total, 'step')} done`}>
      {failed > 0 && <span className="text-danger">{failed} failed · </span>}
      {completed}/{total}
    </span>
  );
}

/** The right end of a card's last line: what the step works on, and what has been seen of that work. */
function Work({ look: { content, doing } }: { look: StepLook }): ReactElement | null {
  const { files, tool } = content;
  const lines = use(StepLines)?.[content.id];
  if (doing)
    return (
      <span className="graph-tool" dir="auto" title={doing}>
        {doing}
      </span>
    );
  if (lines?.additions || lines?.deletions)
    return (
      <span className="graph-tool" title="Lines added and removed">
        <span className="text-done">+{lines.additions}</span> <span className="text-danger">−{lines.deletions}</span>
      </span>
    );
  const [first] = files;
  if (!first && !tool) return null;
  return (
    <span className="graph-tool" dir="auto" title={first ? files.join('\n') : (tool ?? '')}>
      {first ? `${fileNameOf(first)}${files.length > 1 ? ` +${files.length - 1}` : ''}` : tool}
    </span>
  );
}

function FoldButton({ look, open, tabIndex }: { look: StepLook; open: boolean; tabIndex: number }): ReactElement {
  const store = useViewStore();
  return (
    <button
      type="button"
      className="graph-fold"
      tabIndex={tabIndex}
      aria-expanded={open}
      aria-label={`${open ? 'Fold' : 'Unfold'} group ${look.content.id}`}
      onClick={(event) => {
        event.stopPropagation();
        store.getState().toggleFold(look.content.uid);
      }}
    >
      {open ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
    </button>
  );
}

/** A step's card, a folded group's card, or (as type `header`) an open group's header. */
export const StepNode = memo(function StepNode({ id, type }: NodeProps): ReactElement | null {
  const store = useViewStore();
  const look = useView(useShallow((view) => stepLookOf(view, id)));
  const tabIndex = useView((view) => (view.tabStop === id ? 0 : -1));
  const typed = useTypedTitle((typing) => (typing?.uid === id ? typing.title : undefined));
  if (!look) return null;
  const { content, run, decoration } = look;
  const isHeader = type === 'header';
  const name = (
    <span className="graph-name">
      {(content.ownId || !run.progress) && <bdi className="graph-id">{content.id}</bdi>}
      <span className="graph-title" dir="auto" title={content.title}>
        <Title text={typed || content.title} />
      </span>
    </span>
  );
  const status = (
    <StatusMark
      status={look.seen ?? run.status}
      word={statusWordOf(look)}
      symbolOnly={isHeader}
      className="graph-status"
    />
  );
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for form controls, and a button could not hold the fold button
    // biome-ignore lint/a11y/useKeyWithClickEvents: the graph handles keys for all of its nodes
    <div
      role="group"
      aria-roledescription={run.progress ? 'group of steps' : 'step'}
      aria-label={accessibleNameOf(store.getState(), look)}
      aria-current={look.relation === 'chosen' || undefined}
      tabIndex={tabIndex}
      className={isHeader ? 'graph-header' : 'graph-card'}
      data-uid={id}
      data-step-id={content.id}
      data-status={run.status}
      data-seen={look.seen}
      data-relation={look.relation}
      data-irreversible={look.irreversible > 0 || undefined}
      data-asks={look.asks || undefined}
      data-replaced={look.replaced || undefined}
      data-folded={(run.progress && !isHeader) || undefined}
      data-error={look.findings?.[0]?.severity === 'error' || undefined}
      data-tone={decoration?.tone}
      data-dimmed={decoration?.dimmed || undefined}
      onClick={() => store.getState().select(id)}
    >
      {name}
      <span className="graph-facts">
        {status}
        {run.progress && <Tally progress={run.progress} />}
        {!run.progress && !look.asks && <Work look={look} />}
        {run.progress && <FoldButton look={look} open={isHeader} tabIndex={tabIndex} />}
      </span>
      <Tags look={look} />
    </div>
  );
});
