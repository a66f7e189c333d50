import type { ReactNode } from 'react';
import type { PlanEvent } from '../../../plan/events/events.ts';
import { Capped } from '../../ui/Capped.tsx';
import { ExactText } from '../../ui/ExactText.tsx';
import { Ago } from '../../ui/time.tsx';
import { TONE_TEXT, type Tone } from '../../ui/tone.ts';

interface Entry {
  deed: string;
  tone: Tone;
  said?: string | null;
  action?: string | null;
}

function entryOf({ type, data }: PlanEvent): Entry {
  switch (type) {
    case 'step_started':
      return {
        deed: `Attempt ${data.attempt} started${data.worker ? ` on ${data.worker}` : ''}`,
        tone: 'running',
        action: data.action,
      };
    case 'step_completed':
      return { deed: data.reported ? 'Ticked off in the file' : 'Completed', tone: 'done', said: data.evidence };
    case 'step_failed':
      return { deed: 'Failed', tone: 'danger', said: data.reason };
    case 'step_skipped':
      return { deed: 'Skipped', tone: 'neutral', said: data.reason };
    case 'step_reset':
      return { deed: 'Sent back for a retry', tone: 'accent', said: data.comment };
    case 'step_handed_back':
      return { deed: 'Handed back to the agent', tone: 'accent', said: data.comment };
    case 'steps_flagged':
      return { deed: 'Flagged: a step before it failed', tone: 'caution' };
    case 'step_assigned':
      return { deed: `Handed to ${data.worker}`, tone: 'running' };
    case 'step_kept':
      return { deed: 'Kept', tone: 'done' };
    case 'report_ignored':
      return { deed: `Late report: attempt ${data.attempt} ${data.outcome}`, tone: 'neutral', said: data.text };
    case 'confirmation_requested':
      return { deed: 'Confirmation asked for', tone: 'caution' };
    case 'confirmation_given':
      return {
        deed: `Confirmed for attempt ${data.attempt}${data.first ? ', as the first of two' : ''}`,
        tone: 'caution',
        said: data.comment,
        action: data.action,
      };
    case 'confirmation_declined':
      return { deed: 'Declined', tone: 'danger', action: data.action };
    case 'confirmation_revoked':
      return { deed: 'Confirmation revoked', tone: 'neutral', said: data.comment };
    case 'confirmations_lapsed':
      return { deed: 'Confirmation lapsed', tone: 'neutral', said: data.because };
    case 'tool_used':
      return { deed: `Used ${data.tool}`, tone: 'neutral', action: data.summary };
    case 'plan_blocked':
      return { deed: 'The plan was blocked here', tone: 'danger' };
    default:
      return { deed: type.replaceAll('_', ' '), tone: 'neutral' };
  }
}

/** A step's attempts and confirmations, the newest first. */
export function StepHistory({ events }: { events: readonly PlanEvent[] }): ReactNode {
  return (
    <Capped items={events.toReversed()} className="ml-1 space-y-3 border-l">
      {(event) => {
        const { deed, tone, said, action } = entryOf(event);
        return (
          <div className="relative space-y-1 pl-4">
            <span
              className={`absolute top-1.5 -left-[4.5px] size-2 rounded-full bg-current ring-3 ring-surface ${TONE_TEXT[tone]}`}
            />
            <p className="flex items-baseline justify-between gap-3">
              {deed}
              <span className="max-w-[55%] shrink-0 text-right text-xs text-muted">
                {event.actor.name}, <Ago at={event.at} />
              </span>
            </p>
            {said && <p className="whitespace-pre-wrap text-muted">{said}</p>}
            {action && <ExactText text={action} />}
          </div>
        );
      }}
    </Capped>
  );
}
