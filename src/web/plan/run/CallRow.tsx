import { Ban, Check, CircleSlash, CircleX, CornerDownRight, LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ActivityCall, Basis } from '../../../plan/api/activity.ts';
import { leafSteps } from '../../../plan/model/runs.ts';
import { clipped } from '../../../plan/text/wording.ts';
import { useMayDecide } from '../../session/session.ts';
import { explain } from '../../ui/Callout.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { plainTitle } from '../../ui/Title.tsx';
import { durationText } from '../../ui/time.tsx';
import { usePlanPage } from '../context/plan-page.ts';
import { type Act, useServerCall } from '../context/useServerCall.ts';

const OUTCOMES: Record<ActivityCall['outcome'], { word: string; icon: LucideIcon; look: string }> = {
  running: { word: 'Running', icon: LoaderCircle, look: 'text-running motion-safe:animate-spin' },
  ok: { word: 'Succeeded', icon: Check, look: 'text-muted' },
  failed: { word: 'Failed', icon: CircleX, look: 'text-danger' },
  refused: { word: 'Held back', icon: Ban, look: 'text-caution' },
  interrupted: { word: 'Interrupted', icon: CircleSlash, look: 'text-caution' },
};

const BASES: Record<Basis, string> = {
  reported: 'The agent reported this step',
  todo: "By the agent's to-do list",
  inferred: 'Inferred from what the call touched',
  reviewer: 'Moved by a reviewer',
};

/** The row already gives the status. */
const EXIT_CODE = /^Exit code \d+(?:: )?/;
const MOST_STEPS_OFFERED = 200;
const STEP_CLASS = 'h-6 w-16 shrink-0 truncate rounded-md px-1.5 text-right text-xs text-muted';

function MoveChoices({ call, move }: { call: ActivityCall; move: (act: Act) => void }): ReactNode {
  const { state } = usePlanPage();
  const to = (step: string | null) => (): void => move((client) => client.moveCall(state.id, call.seq, step));
  return (
    <>
      <p className="px-2 py-1 text-xs text-muted">Move this call to</p>
      {leafSteps(state)
        .slice(0, MOST_STEPS_OFFERED)
        .map(({ content: { uid, id, title } }) => (
          <MenuItem key={uid} icon={id === call.step ? Check : CornerDownRight} onSelect={to(uid)}>
            {id} · {clipped(plainTitle(title), 40)}
          </MenuItem>
        ))}
      <MenuItem icon={call.step === null ? Check : CircleSlash} onSelect={to(null)}>
        No step
      </MenuItem>
    </>
  );
}

interface CallTextProps {
  call: ActivityCall;
  /** Makes the call's text a button. */
  onOpen?: () => void;
  /** Shown at the end of its line. */
  children?: ReactNode;
}

export function CallText({ call, onOpen, children }: CallTextProps): ReactNode {
  const { tool, summary, outcome, exitCode, durationMs, worker, wouldHold } = call;
  const error = call.error?.replace(EXIT_CODE, '');
  const { word, icon: Icon, look } = OUTCOMES[outcome];
  const facts = [
    worker && 'sub-agent',
    outcome === 'failed'
      ? exitCode
        ? `exit ${exitCode}`
        : 'failed'
      : outcome !== 'ok' && outcome !== 'running' && word.toLowerCase(),
    call.isResultUnknown && 'result not given',
    durationMs !== null && durationMs >= 1000 && durationText(durationMs),
  ].filter(Boolean);
  const Line = onOpen ? 'button' : 'p';
  return (
    <>
      <div className="flex items-start gap-2.5">
        <Icon role="img" aria-label={word} className={`mt-1.25 size-3.5 ${look}`} />
        <Line
          className="min-w-0 flex-1 text-left text-xs/6 wrap-anywhere"
          title={`${new Date(call.at).toLocaleTimeString()} ${summary}`}
          onClick={onOpen}
        >
          <span className="line-clamp-3">
            <span className="mr-2 font-medium">{tool}</span>
            <bdi className="font-mono">{summary}</bdi>
            {facts.length > 0 && (
              <span
                className={`ml-2 whitespace-nowrap ${outcome === 'failed' ? 'font-medium text-danger' : 'text-muted'}`}
              >
                {facts.join(' · ')}
              </span>
            )}
          </span>
        </Line>
        {children}
      </div>
      {error && (
        <pre dir="auto" className="mb-1.5 ml-6 font-mono text-xs/5 whitespace-pre-wrap text-muted wrap-anywhere">
          {error}
        </pre>
      )}
      {wouldHold && <p className="mb-1 ml-6 text-xs/5 text-caution">Planhold would have held this. {wouldHold}</p>}
    </>
  );
}

export function CallRow({ call }: { call: ActivityCall }): ReactNode {
  const { summary, outcome, step, basis, changes } = call;
  const moving = useServerCall();
  const mayMove = useMayDecide() && changes && outcome !== 'running' && outcome !== 'refused';
  const stepText = step === null ? (changes && outcome !== 'refused' ? 'No step' : '') : `Step ${step}`;
  return (
    <li
      data-outcome={outcome}
      className={`rounded-md px-2 py-0.5 ${outcome === 'failed' ? 'my-1 bg-danger-soft' : ''}`}
    >
      <CallText call={call}>
        {mayMove ? (
          <Menu
            trigger={
              <button
                type="button"
                title={basis ? BASES[basis] : undefined}
                aria-label={`${stepText}: move ${clipped(summary, 60)}`}
                className={`${STEP_CLASS} hover:bg-ink/5 hover:text-ink`}
              >
                {stepText}
              </button>
            }
          >
            <MoveChoices call={call} move={moving.mutate} />
          </Menu>
        ) : (
          <span title={basis ? BASES[basis] : undefined} className={`${STEP_CLASS} leading-6`}>
            {stepText}
          </span>
        )}
      </CallText>
      {moving.error && (
        <p role="alert" className="mb-1 ml-6 text-xs/5 text-danger">
          {explain(moving.error)}
        </p>
      )}
    </li>
  );
}
