// A chat card's content, for any service. Each text from the plan is one line, with secrets masked.
import { allSteps } from '../plan/model/runs.ts';
import type { PlanStatus, StepStatus } from '../plan/model/schema.ts';
import type { PlanState } from '../plan/model/state.ts';
import { statusOf } from '../plan/model/status.ts';
import { STATUS_SYMBOLS } from '../plan/model/status-symbols.ts';
import { Line, type Masked, maskedMessage } from '../plan/record/masking.ts';
import type { PrivateTexts } from '../plan/record/private-texts.ts';
import { numeral, progressText } from '../plan/text/wording.ts';
import { countOnlyObserved, isOnlyObserved } from '../plan/views/run-view.ts';

export interface CardRow {
  status: StepStatus;
  text: string;
  isWorkedOn: boolean;
}

export interface Card {
  title: string;
  status: PlanStatus;
  /** Such as "In review · 3 of 8 done". */
  standing: string;
  counts: Record<StepStatus, number>;
  rows: CardRow[];
  /** Such as "…and 12 more", for the steps that have no row. */
  rest: string;
  link: string;
}

const MAX_ROWS = 24;
const BAR_CELLS = 12;

const STATUS_WORDS: Record<PlanStatus, string> = {
  draft: 'Draft',
  in_review: 'In review',
  changes_requested: 'Changes requested',
  active: 'Running',
  paused: 'Paused',
  blocked: 'Blocked',
  completed: 'Completed',
  rejected: 'Rejected',
  cancelled: 'Cancelled',
};

export function cardOf(state: PlanState, link: string, known: PrivateTexts): Masked<Card> {
  const { progress } = state;
  const steps = allSteps(state).filter(({ run }) => !run.progress);
  const having = (status: StepStatus): typeof steps => steps.filter(({ run }) => run.status === status);
  // A long plan shows what needs attention, what was just done and what comes next.
  const third = MAX_ROWS / 3;
  const ranked = [
    ...having('failed').slice(-third),
    ...having('in_progress').slice(0, third),
    ...having('completed').slice(-3),
    ...having('pending'),
    ...steps.toReversed(),
  ];
  const shown = new Set([...new Set(ranked)].slice(0, MAX_ROWS));
  const done = progress.completed + progress.flagged;
  const status = statusOf(state);
  const rows = steps
    .filter((step) => shown.has(step))
    .map(({ content, run }) => ({
      status: run.status,
      text: new Line(`${content.id}. ${content.title}`, 90),
      isWorkedOn: isOnlyObserved(state, content.uid),
    }));
  const own = {
    status,
    standing: `${STATUS_WORDS[status]} · ${progressText(done, countOnlyObserved(state), progress.total - progress.cancelled - progress.replaced)}`,
    counts: {
      completed: done,
      in_progress: progress.running,
      failed: progress.failed,
      cancelled: progress.cancelled,
      pending: progress.pending,
    },
    rest: steps.length > shown.size ? `…and ${numeral(steps.length - shown.size)} more` : '',
    link,
  };
  return maskedMessage({ title: new Line(state.content.fields.title, 120), rows }, own, known);
}

export function progressBar({ counts }: Card): string {
  const share = counts.completed / (counts.completed + counts.in_progress + counts.failed + counts.pending || 1);
  const full = Math.floor(share * BAR_CELLS);
  return `${'█'.repeat(full)}${'░'.repeat(BAR_CELLS - full)} ${Math.floor(share * 100)}%`;
}

export function rowWords({ text, isWorkedOn }: CardRow): string {
  return isWorkedOn ? `${text} (worked on)` : text;
}

export function rowText(row: CardRow): string {
  return `${STATUS_SYMBOLS[row.status]} ${rowWords(row)}`;
}
