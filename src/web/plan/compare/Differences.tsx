// Lists the differences between two revisions.
import type { ReactNode } from 'react';
import type { PlanContent, PlanFields } from '../../../plan/model/content.ts';
import { type ComparedField, fieldName, type StepChange } from '../../../plan/model/diff.ts';
import type { StepContent } from '../../../plan/model/step-fields.ts';
import { Capped } from '../../ui/Capped.tsx';
import { Fact, Facts } from '../../ui/Facts.tsx';
import { PanelSection } from '../common/PanelSection.tsx';
import { StepLink } from '../common/StepLink.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import type { Comparison } from '../highlight/comparison.ts';
import { ChangedWords } from './ChangedWords.tsx';

function labelOf(field: ComparedField | keyof PlanFields): string {
  const name = fieldName(field);
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function planText(value: PlanFields[keyof PlanFields]): string {
  if (!Array.isArray(value)) return String(value ?? '');
  return value
    .map((item) => (typeof item === 'string' ? item : 'text' in item ? item.text : Object.values(item).join(', ')))
    .join('\n');
}

function stepText(step: StepContent, field: ComparedField, revisions: PlanContent[]): string {
  const idOf = (uid: string): string | undefined =>
    revisions.map(({ steps }) => steps.find((other) => other.uid === uid)?.id).find(Boolean);
  if (field === 'dependsOn') return step.dependsOn.slice(0, 50).map(idOf).join(', ') || 'nothing';
  const value = step[field];
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return (value && (field === 'parent' || field === 'replaces') ? idOf(value) : value) ?? '';
}

function FieldChanges({ change, comparison }: { change: StepChange; comparison: Comparison }): ReactNode {
  const revisions = [comparison.after, comparison.before];
  return (
    <Facts>
      {change.fields.map((field) => (
        <Fact key={field} name={labelOf(field)}>
          <ChangedWords
            before={stepText(change.before, field, revisions)}
            after={stepText(change.after, field, revisions)}
          />
        </Fact>
      ))}
    </Facts>
  );
}

function NewFields({ step, revision }: { step: StepContent; revision: PlanContent }): ReactNode {
  return (
    <Facts>
      {(['dependsOn', 'parent', 'replaces', 'tool', 'risk', 'doneWhen', 'waitsFor'] as const).map((field) => (
        <Fact key={field} name={labelOf(field)}>
          {!(field === 'dependsOn' && step.parent && step.dependsOn.length === 0) && stepText(step, field, [revision])}
        </Fact>
      ))}
    </Facts>
  );
}

/** `unlinked` is for a revision that the page does not show, whose steps cannot be chosen. */
export function Differences({ comparison, unlinked }: { comparison: Comparison; unlinked?: boolean }): ReactNode {
  const { state } = usePlanPage();
  const { before, after, diff, marks } = comparison;
  const changes = new Map(diff.changed.map((change) => [change.after.uid, change]));
  const steps = [...diff.added, ...diff.removed, ...diff.changed.map((change) => change.after)].filter(({ uid }) =>
    marks.has(uid),
  );
  const renumbered = diff.changed.some((change) => !marks.has(change.after.uid));
  return (
    <div className="space-y-3">
      <Facts>
        {diff.fields.map((field) => (
          <Fact key={field} name={labelOf(field)}>
            <ChangedWords before={planText(before.fields[field])} after={planText(after.fields[field])} />
          </Fact>
        ))}
      </Facts>
      <Capped items={steps}>
        {(step) => {
          const { uid, id, title, description, irreversible } = step;
          const change = changes.get(uid);
          const word = marks.get(uid)?.badge;
          return (
            <div className="rounded-lg border px-3 py-1.5">
              {!unlinked && state.graph.positionOf.has(uid) ? (
                <StepLink uid={uid} note={word} />
              ) : (
                <p className="py-1">
                  <span className="mr-2 font-mono text-xs text-muted">{id}</span>
                  <bdi className={word === 'Removed' ? 'line-through' : ''}>{title}</bdi>{' '}
                  <span className="ml-1 text-xs text-muted">{word}</span>
                  {unlinked && irreversible && (
                    <span className="ml-2 text-xs font-medium text-caution">Irreversible</span>
                  )}
                </p>
              )}
              <div className="pb-1 empty:hidden">
                {change && <FieldChanges change={change} comparison={comparison} />}
                {word === 'Added' && description && <ChangedWords before="" after={description} />}
                {word === 'Added' && <NewFields step={step} revision={after} />}
              </div>
            </div>
          );
        }}
      </Capped>
      <p className="text-muted empty:hidden">
        {renumbered && 'Some steps have new numbers. '}
        {diff.reordered && 'The steps are in another order. '}
        {steps.length + diff.fields.length === 0 && 'No step or field has changed.'}
      </p>
    </div>
  );
}

export function StepDifferences({ uid }: { uid: string }): ReactNode {
  const { comparison } = usePlanPage().highlights;
  const change = comparison?.diff.changed.find(({ after }) => after.uid === uid);
  if (!comparison || !change) return null;
  return (
    <PanelSection title={`From revision ${comparison.from} to ${comparison.to}`}>
      <FieldChanges change={change} comparison={comparison} />
    </PanelSection>
  );
}
