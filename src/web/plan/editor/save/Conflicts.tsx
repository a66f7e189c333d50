import { GitMerge } from 'lucide-react';
import type { ReactNode } from 'react';
import { fieldName, type NamedField } from '../../../../plan/model/diff.ts';
import { findContent } from '../../../../plan/model/graph.ts';
import { STEP_TEXT_FIELDS } from '../../../../plan/model/step-fields.ts';
import { Button } from '../../../ui/Button.tsx';
import type { DraftConflict } from '../../draft/draft.ts';
import type { EditSession } from '../../draft/edit-session.ts';
import { useEditing } from '../../draft/editing.ts';

const NAMES = {
  parent: 'group',
  mark: 'irreversible mark',
  maxAttempts: 'attempts',
  maxSteps: 'limit of steps',
  faulty: 'faults',
};

function nameOf(field: keyof typeof NAMES | NamedField): string {
  return field in NAMES ? NAMES[field as keyof typeof NAMES] : fieldName(field as NamedField);
}

interface Wording {
  text: string;
  mine?: unknown;
  theirs?: unknown;
  keepMine?: string;
  takeTheirs: string;
}

function wordingOf(conflict: DraftConflict): Wording {
  if (conflict.kind === 'source') {
    const { text, lastRead } = conflict.theirs;
    const known = new Set(lastRead.split('\n'));
    const theirs = text.split('\n').filter((line) => !known.has(line));
    return {
      text: 'The source was also typed in another tab.',
      theirs,
      keepMine: 'Keep mine',
      takeTheirs: 'Take theirs',
    };
  }
  const other = conflict.isFromTab ? 'another tab' : 'a newer revision';
  const step = 'step' in conflict ? `step ${conflict.step.id}` : 'the plan';
  if (conflict.kind === 'field' || conflict.kind === 'value') {
    const { field, mine, theirs } = conflict;
    const text = `You and ${other} both changed the ${nameOf(field)} of ${step}.`;
    return { text, mine: mine ?? '', theirs: theirs ?? '', keepMine: 'Keep mine', takeTheirs: 'Take theirs' };
  }
  const words = STEP_TEXT_FIELDS.map((field) => conflict.step[field]).filter(Boolean);
  switch (conflict.kind) {
    case 'removed':
      return {
        text: `A newer revision removed ${step}, which you had edited.`,
        mine: words,
        keepMine: 'Bring it back',
        takeTheirs: 'Let it go',
      };
    case 'changed':
      return {
        text: `A newer revision changed ${step}, which you had deleted.`,
        theirs: words,
        keepMine: 'Delete it',
        takeTheirs: 'Keep it',
      };
    case 'started':
      return {
        text: `The agent started ${step} before your edit was saved.`,
        mine: words,
        keepMine: 'Add mine after it',
        takeTheirs: 'Drop my edit',
      };
    case 'ran':
      return { text: `You deleted ${step}, but it has run since, and stays.`, takeTheirs: 'Understood' };
    case 'unlinked':
      return {
        text: `You linked ${step} to a step that a newer revision removed. Check what it needs.`,
        takeTheirs: 'Understood',
      };
  }
}

function textOf(value: unknown, session: EditSession): string {
  if (Array.isArray(value)) return value.map((each) => textOf(each, session)).join('\n');
  if (value && typeof value === 'object')
    return Object.values(value)
      .map((each) => textOf(each, session))
      .join(' · ');
  return findContent(session.saved.graph, String(value))?.title ?? String(value);
}

export function Conflicts({ session }: { session: EditSession }): ReactNode {
  const conflicts = useEditing(session, ({ draft }) => draft.conflicts);
  return conflicts.map((conflict, at) => {
    const { text, mine, theirs, keepMine, takeTheirs } = wordingOf(conflict);
    const sides = Object.entries({ Yours: mine, Theirs: theirs }).filter(([, value]) => value !== undefined);
    return (
      <fieldset
        key={`${at} ${text}`}
        aria-label="Conflict"
        className="min-w-0 space-y-2 rounded-lg bg-caution-soft px-3 py-2.5"
      >
        <p className="flex gap-2 font-medium">
          <GitMerge className="mt-0.5 text-caution" />
          {text}
        </p>
        {sides.map(([side, value]) => (
          <div key={side} className="rounded-md bg-surface px-2.5 py-1.5">
            <p className="text-xs text-muted">{side}</p>
            <p dir="auto" className="whitespace-pre-wrap wrap-anywhere">
              {textOf(value, session) || 'Nothing'}
            </p>
          </div>
        ))}
        <div className="flex flex-wrap gap-1.5">
          {keepMine && (
            <Button size="small" onClick={() => session.settle(conflict, 'mine')}>
              {keepMine}
            </Button>
          )}
          <Button size="small" onClick={() => session.settle(conflict, 'theirs')}>
            {takeTheirs}
          </Button>
        </div>
      </fieldset>
    );
  });
}
