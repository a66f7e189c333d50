import {
  Ban,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CirclePause,
  CircleX,
  Eye,
  Hand,
  type LucideIcon,
  PencilLine,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { PlanStatus, Progress } from '../../plan/model/schema.ts';
import { counted, progressText } from '../../plan/text/wording.ts';
import { Badge } from './Badge.tsx';
import type { Tone } from './tone.ts';

export const PLAN_STATUS: Record<PlanStatus, { label: string; tone: Tone; icon: LucideIcon }> = {
  draft: { label: 'Draft', tone: 'neutral', icon: CircleDashed },
  in_review: { label: 'In review', tone: 'caution', icon: Eye },
  changes_requested: { label: 'Changes requested', tone: 'accent', icon: PencilLine },
  active: { label: 'Active', tone: 'running', icon: CircleDot },
  paused: { label: 'Paused', tone: 'neutral', icon: CirclePause },
  blocked: { label: 'Blocked', tone: 'danger', icon: Hand },
  completed: { label: 'Completed', tone: 'done', icon: CircleCheck },
  rejected: { label: 'Rejected', tone: 'danger', icon: CircleX },
  cancelled: { label: 'Cancelled', tone: 'neutral', icon: Ban },
};

export function PlanStatusBadge({ status, word }: { status: PlanStatus; word?: string }): ReactNode {
  const { label, tone, icon: Icon } = PLAN_STATUS[status];
  return (
    <Badge tone={tone}>
      <Icon />
      <span data-plan-status={status}>{word ?? label}</span>
    </Badge>
  );
}

export function doneText({ total, pending, completed, replaced, cancelled }: Progress, workedOn = 0): string {
  if (pending === total && workedOn === 0) return counted(total, 'step');
  // A replaced or skipped step can never be done, so it is no longer part of the work.
  return progressText(completed, workedOn, total - replaced - cancelled);
}

/** Decorative: the same counts are always shown beside it as text. */
export function ProgressBar({
  progress,
  workedOn = 0,
  className,
}: {
  progress: Progress;
  workedOn?: number;
  className: string;
}): ReactNode {
  if (progress.pending === progress.total && workedOn === 0) return null;
  const parts = {
    'bg-done': progress.completed,
    'bg-caution': progress.flagged,
    'bg-running': progress.running,
    'bg-running/55': workedOn,
    'bg-danger': progress.failed,
    'bg-line': progress.pending - workedOn,
  };
  return (
    <span aria-hidden className={`flex h-1.5 shrink-0 gap-px overflow-hidden rounded-full ${className}`}>
      {Object.entries(parts).map(
        ([colour, count]) =>
          count > 0 && <span key={colour} className={`min-w-0.5 ${colour}`} style={{ flex: count }} />,
      )}
    </span>
  );
}
