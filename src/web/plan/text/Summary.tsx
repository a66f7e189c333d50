import { type ReactNode, useMemo } from 'react';
import { unansweredQuestions } from '../../../plan/model/comments.ts';
import { counted, numeral } from '../../../plan/text/wording.ts';
import { Capped } from '../../ui/Capped.tsx';
import { fileNameOf } from '../../ui/file-name.ts';
import { StepLink } from '../common/StepLink.tsx';
import { usePlanPage } from '../context/plan-page.ts';

function Row({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex gap-3 px-3.5 py-1">
      <dt className="w-28 shrink-0 py-1 text-muted @max-md:w-18">{name}</dt>
      <dd className="min-w-0 flex-1 [&>p]:py-1">{children}</dd>
    </div>
  );
}

function StepLinks({ uids }: { uids: readonly string[] }): ReactNode {
  return (
    <Capped items={uids} most={3} className="empty:hidden">
      {(uid) => <StepLink uid={uid} />}
    </Capped>
  );
}

/** Choosing a file lights the steps that touch it. */
function Files(): ReactNode {
  const { state, highlights } = usePlanPage();
  const { filter, setFilter } = highlights;
  const { files } = state.content.fields;
  const touched = useMemo(() => new Set(state.graph.steps.flatMap((step) => step.files)), [state.graph]);
  const names = files.map(({ path }) => fileNameOf(path));
  return (
    <Capped items={files} most={8} className="flex flex-wrap gap-1 py-0.5">
      {({ path, changeType }) => {
        const name = fileNameOf(path);
        const isChosen = filter.file.includes(path);
        return (
          <button
            type="button"
            title={`${path} (${changeType})`}
            aria-pressed={isChosen}
            disabled={!touched.has(path)}
            className="min-h-6 rounded-md border bg-surface px-1.5 text-left font-mono text-xs enabled:hover:border-accent disabled:border-transparent disabled:bg-transparent aria-pressed:border-accent aria-pressed:bg-accent-soft aria-pressed:text-accent"
            onClick={() => setFilter({ ...filter, file: isChosen ? [] : [path] })}
          >
            {names.indexOf(name) === names.lastIndexOf(name) ? name : path}
          </button>
        );
      }}
    </Capped>
  );
}

/** What a reviewer asks first: how big the plan is, what in it cannot be undone, and what is doubtful. */
export function Summary(): ReactNode {
  const { state } = usePlanPage();
  const { graph, findings, runFindings, progress } = state;
  const { files, estimatedLoc } = state.content.fields;
  const irreversible = useMemo(
    () =>
      graph.steps
        .filter((step) => step.irreversible && !step.dropped && !graph.children.has(step.uid))
        .map(({ uid }) => uid),
    [graph],
  );
  const { errors, warnings, warned } = useMemo(() => {
    const all = [...runFindings, ...findings];
    const ofWarnings = all.filter(({ severity }) => severity === 'warning');
    return {
      errors: all.filter(({ severity }) => severity === 'error').length,
      warnings: ofWarnings.length,
      warned: [...new Set(ofWarnings.flatMap(({ step }) => (step && graph.positionOf.has(step) ? step : [])))],
    };
  }, [graph, findings, runFindings]);
  const questions = unansweredQuestions(state).length;
  const size = [
    counted(progress.total, 'step') + (graph.children.size > 0 ? ` in ${counted(graph.children.size, 'group')}` : ''),
    files.length > 0 && counted(files.length, 'file'),
    estimatedLoc !== null && `about ${numeral(estimatedLoc)} lines of code`,
  ];
  const doubts = [
    errors > 0 && counted(errors, 'error'),
    warnings > 0 && counted(warnings, 'warning'),
    questions > 0 && counted(questions, 'open question'),
  ].filter(Boolean);

  return (
    <dl className="my-2 divide-y rounded-lg border bg-canvas">
      <Row name="Size">
        <p>{size.filter(Boolean).join(' · ')}</p>
      </Row>
      <Row name="Irreversible">
        {irreversible.length > 0 ? <StepLinks uids={irreversible} /> : <p>No step is marked</p>}
      </Row>
      <Row name="Doubts">
        <p className={errors > 0 ? 'font-medium text-danger' : ''}>{doubts.join(' · ') || 'None found'}</p>
        <StepLinks uids={warned} />
      </Row>
      {files.length > 0 && (
        <Row name="Files">
          <Files />
        </Row>
      )}
    </dl>
  );
}
