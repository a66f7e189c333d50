import { ClipboardCheck, Flag, MessageCircleQuestion, TriangleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { PlanSummary } from '../../../plan/model/schema.ts';
import { counted } from '../../../plan/text/wording.ts';
import { planPagePath } from '../../session/address.ts';
import { doneText, PLAN_STATUS, ProgressBar } from '../../ui/PlanStatus.tsx';
import { TimeLeft } from '../../ui/TimeLeft.tsx';
import { Title } from '../../ui/Title.tsx';
import { Ago } from '../../ui/time.tsx';
import { TONE_FILL, TONE_TEXT } from '../../ui/tone.ts';

const ASK_LOOKS = {
  review: PLAN_STATUS.in_review,
  blocked: PLAN_STATUS.blocked,
  confirmation: { tone: 'caution', icon: TriangleAlert },
  question: { tone: 'accent', icon: MessageCircleQuestion },
  paused: { ...PLAN_STATUS.paused, tone: 'accent' },
  flagged: { tone: 'caution', icon: Flag },
} as const;

const CHECK_LOOKS = {
  due: { tone: 'accent', icon: ClipboardCheck },
  not_checked: { tone: 'neutral', icon: ClipboardCheck },
} as const;

function statusLineOf({ asks, status, progress, imported, check, workedOn }: PlanSummary): string {
  if (imported) return status === 'active' ? 'Imported record' : `Imported record · ${PLAN_STATUS[status].label}`;
  const [ask] = asks;
  if (ask) {
    const text = ask.kind === 'blocked' ? `Blocked. ${ask.text}` : ask.text;
    return asks.length > 1 ? `${text} (and ${asks.length - 1} more)` : text;
  }
  if (check) return check === 'due' ? 'The agent has finished: check its work' : 'Not checked';
  if (status !== 'active') return PLAN_STATUS[status].label;
  if (progress.running > 0) return `${counted(progress.running, 'step')} running`;
  if (progress.failed > 0) return `${counted(progress.failed, 'step')} failed`;
  return workedOn ? 'The agent is at work' : 'Waiting for the agent';
}

/** Rows have a fixed height, so that a change in one does not move the others. */
function Row({ plan, page = '', children }: { plan: PlanSummary; page?: string; children?: ReactNode }): ReactNode {
  const [ask] = plan.asks;
  const { tone, icon: Icon } = ask
    ? ASK_LOOKS[ask.kind]
    : plan.check
      ? CHECK_LOOKS[plan.check]
      : PLAN_STATUS[plan.status];
  const { progress } = plan;
  const since = <Ago at={ask?.since ?? plan.updatedAt} />;
  return (
    <li className="border-t first:border-t-0">
      <Link
        href={planPagePath(plan.id) + page}
        className="flex h-16 items-center gap-3 px-4 -outline-offset-2 hover:bg-sunken/50 max-md:h-20 max-md:px-3"
      >
        <span className={`grid size-8 shrink-0 place-items-center rounded-lg ${TONE_FILL[tone]} ${TONE_TEXT[tone]}`}>
          <Icon />
        </span>
        <span className="flex min-w-0 flex-1 max-md:flex-col md:items-center md:gap-5">
          <span className="min-w-0 md:flex-1">
            <span dir="auto" className="block truncate text-left text-[0.875rem] font-medium">
              <Title text={plan.title} />
            </span>
            <span className="flex gap-3">
              <span className={`truncate ${ask ? TONE_TEXT[tone] : 'text-muted'}`}>
                {plan.archived && 'Archived · '}
                {statusLineOf(plan)}
              </span>
              {ask && <TimeLeft asks={plan.asks} />}
            </span>
          </span>
          <span className="flex gap-x-2 text-muted max-md:text-xs/5 md:w-36 md:flex-col">
            <span className="truncate md:text-ink">{plan.agent}</span>
            {plan.project && <span className="truncate">{plan.project}</span>}
            <span className="ml-auto md:hidden">{since}</span>
          </span>
        </span>
        <span className="w-28 shrink-0 space-y-1.5 text-xs text-muted tabular-nums max-md:hidden">
          <span className="block truncate">{doneText(progress, plan.workedOn)}</span>
          <ProgressBar progress={progress} workedOn={plan.workedOn} className="w-full" />
        </span>
        <span className="w-20 shrink-0 text-right text-xs text-muted max-md:hidden">{since}</span>
      </Link>
      {children}
    </li>
  );
}

export const InboxRow = memo(Row);
