import { CircleCheck, CircleDashed, CircleHelp, CircleX, History, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Check } from '../../../plan/model/schema.ts';
import { isClosed } from '../../../plan/model/status.ts';
import { checksOf } from '../../../plan/views/checks.ts';
import { useMayDecide } from '../../session/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Callout, explain } from '../../ui/Callout.tsx';
import { Title } from '../../ui/Title.tsx';
import { TONE_TEXT, type Tone } from '../../ui/tone.ts';
import { usePlanPage } from '../context/plan-page.ts';
import { useServerCall } from '../context/useServerCall.ts';

const LOOKS: Record<Check['state'], { word: string; tone: Tone; icon: LucideIcon; why?: string }> = {
  not_run: { word: 'Not run', tone: 'neutral', icon: CircleDashed },
  passed: { word: 'Passed', tone: 'done', icon: CircleCheck },
  failed: { word: 'Failed', tone: 'danger', icon: CircleX },
  stale: { word: 'Stale', tone: 'caution', icon: History, why: 'Files have changed since it ran.' },
  unclear: {
    word: 'Unclear',
    tone: 'caution',
    icon: CircleHelp,
    why: 'It ran, but its exit status was hidden, as by a pipe or “|| true”.',
  },
};

export function CheckLine({ check: { state, text } }: { check: Check }): ReactNode {
  const { word, tone, icon: Icon } = LOOKS[state];
  return (
    <span className="flex items-start gap-2">
      <span className={`flex h-5 w-19 shrink-0 items-center gap-1.5 font-medium ${TONE_TEXT[tone]}`}>
        <Icon className="size-3.5" />
        {word}
      </span>
      <span dir="auto" className="min-w-0 wrap-anywhere">
        <Title text={text} />
      </span>
    </span>
  );
}

export function ChecksNote(): ReactNode {
  const states = checksOf(usePlanPage().state).map(({ state }) => state);
  if (states.includes('failed')) return <CircleX role="img" aria-label="one failed" className="size-3.5 text-danger" />;
  return (
    <span className="text-xs font-normal tabular-nums">
      {states.filter((state) => state === 'passed').length}/{states.length}
    </span>
  );
}

export function Checks(): ReactNode {
  const { state } = usePlanPage();
  const mayTick = useMayDecide() && !isClosed(state);
  const call = useServerCall();
  const tick = (at: number, to: 'passed' | 'failed' | 'not_run') => () =>
    call.mutate((client) => client.tickCheck(state.id, at, to));
  return (
    <section aria-label="Checks" className="min-h-0 flex-1 overflow-y-auto bg-surface px-5 py-3">
      {call.error && <Callout tone="danger">{explain(call.error)}</Callout>}
      <ul className="divide-y">
        {checksOf(state).map((check, at) => {
          const by = state.observed.checks.get(check.text)?.by;
          const note =
            check.command === null ? (by ? `Checked by ${by}.` : 'A person does this one.') : LOOKS[check.state].why;
          return (
            <li key={at} className="flex flex-wrap items-start gap-x-3 gap-y-2 py-3">
              <div className="min-w-56 flex-1">
                <CheckLine check={check} />
                {note && <p className="mt-0.5 pl-21 text-xs/5 text-muted">{note}</p>}
              </div>
              {mayTick && check.command === null && (
                <div className="flex gap-1.5">
                  {check.state === 'passed' || check.state === 'failed' ? (
                    <Button size="small" onClick={tick(at, 'not_run')}>
                      Clear
                    </Button>
                  ) : (
                    <>
                      <Button size="small" onClick={tick(at, 'failed')}>
                        It fails
                      </Button>
                      <Button size="small" onClick={tick(at, 'passed')}>
                        It works
                      </Button>
                    </>
                  )}
                </div>
              )}
            </li>
          );
        })}
      </ul>
      <p className="border-t pt-3 text-xs text-muted">Planhold runs no check. It matches each to the agent's calls.</p>
    </section>
  );
}
