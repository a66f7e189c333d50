// The plan page's own graph and text, given the plan as it was.

import { Tabs } from 'radix-ui';
import { type ReactNode, useMemo, useState } from 'react';
import type { PlanEvent } from '../../../plan/events/events.ts';
import { findContent } from '../../../plan/model/graph.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { actionIn, markOf, narrateStop, stepIn } from '../../../plan/record/narration.ts';
import type { Recording } from '../../../plan/record/recording.ts';
import { timeText } from '../../../plan/record/sections.ts';
import { lengthText } from '../../../plan/record/timeline.ts';
import { trackOf } from '../../../plan/record/track.ts';
import { numeral } from '../../../plan/text/wording.ts';
import { GraphView } from '../../graph/GraphView.tsx';
import type { LivePlan } from '../../live/plan-feed.ts';
import { addToIndex } from '../../live/plan-log.ts';
import { PlanPageContext } from '../../plan/context/plan-page.ts';
import { useHighlights } from '../../plan/highlight/useHighlights.ts';
import { PlanText } from '../../plan/text/PlanText.tsx';
import { ReadOnly } from '../../session/session.ts';
import { ExactText } from '../../ui/ExactText.tsx';
import { useIsNarrow } from '../../ui/useIsNarrow.ts';
import { ChangesSoFar } from './ChangesSoFar.tsx';
import { FollowStep } from './FollowStep.tsx';
import type { Troubles } from './jumps.tsx';
import { RunLog } from './RunLog.tsx';
import { Scrubber } from './Scrubber.tsx';
import { gapBefore, type Player, usePlayerKeys } from './usePlayer.ts';

const NO_PRESENCE = { seenSeq: 0, waiting: 0, heartbeats: {} };
const NOTABLE_GAP_MS = 5000;
const doNothing = (): void => {};

/** The log index as it was at `seq`. Only the selected step's history is filled in. */
function useLogAt(recording: Recording, seq: number, selected: string | null): LivePlan['log'] {
  const { events, last } = recording;
  const whole = useMemo(() => {
    const contents = new Map(last.revisions.map((revision) => [revision.revision, recording.at(revision.seq).content]));
    const log: LivePlan['log'] = { eventsOfStep: new Map(), troubled: new Set(), contents };
    for (const event of events) addToIndex(log, event);
    return { log, reviews: events.filter((event) => event.type === 'review_decided') };
  }, [recording, last]);
  const decidedRevision = whole.reviews.findLast((event) => event.seq <= seq)?.data.revision;
  const history = whole.log.eventsOfStep.get(selected ?? '')?.filter((event) => event.seq <= seq) ?? [];
  return useMemo(
    () => ({
      ...whole.log,
      decidedRevision,
      eventsOfStep: new Map(selected && history.length > 0 ? [[selected, history]] : []),
    }),
    [whole, decidedRevision, selected, history.length],
  );
}

function WhatWasSeen({ event, state }: { event: PlanEvent; state: PlanState }): ReactNode {
  const action = actionIn(event, state);
  const step = findContent(state.graph, stepIn(event) ?? '');
  return (
    <section
      aria-label="What the reviewer saw"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      className="max-h-full shrink-0 md:max-h-1/2 space-y-2 overflow-y-auto border-b bg-caution-soft px-4 py-3 -outline-offset-2 wrap-anywhere"
    >
      <h2 className="font-semibold text-caution">What {event.actor.name} saw</h2>
      <p>
        Revision {state.revision}
        {step ? `, step ${step.id}: ${step.title}` : ', as the graph and this panel show it.'}
      </p>
      {step?.risk && <p>Risk: {step.risk}</p>}
      {action && <ExactText text={action} />}
    </section>
  );
}

const PANES = { calls: 'Calls', changes: 'Changes', plan: 'Plan' };

/** The side of an observed run. Choosing a step opens the plan's text. */
function Panes({ recording, player, troubles, step }: Omit<ReplayProps, 'select'>): ReactNode {
  const [choice, setChoice] = useState({ step, pane: step ? 'plan' : 'calls' });
  if (choice.step !== step) setChoice({ step, pane: step ? 'plan' : choice.pane });
  const offPlan = useMemo(() => new Set(troubles.offPlan.map(({ path }) => path)), [troubles]);
  const { pane } = choice;
  return (
    <Tabs.Root
      value={pane}
      onValueChange={(name) => setChoice({ step, pane: name })}
      className="flex min-h-0 flex-1 flex-col"
    >
      <Tabs.List aria-label="At this moment" className="flex shrink-0 border-b px-2">
        {Object.entries(PANES).map(([name, label]) => (
          <Tabs.Trigger
            key={name}
            value={name}
            className="h-10 border-y-2 border-transparent px-2.5 font-medium text-muted -outline-offset-2 hover:text-ink aria-selected:border-b-accent aria-selected:text-ink"
          >
            {label}
          </Tabs.Trigger>
        ))}
      </Tabs.List>
      <Tabs.Content key={pane} value={pane} tabIndex={-1} className="flex min-h-0 flex-1 flex-col outline-none">
        {pane === 'calls' && (
          <RunLog
            recording={recording}
            position={player.at}
            isReplay
            onSeek={(moment) => player.seek(trackOf(recording).positionOf(moment))}
          />
        )}
        {pane === 'changes' && <ChangesSoFar recording={recording} position={player.at} offPlan={offPlan} />}
        {pane === 'plan' && <PlanText />}
      </Tabs.Content>
    </Tabs.Root>
  );
}

interface ReplayProps {
  recording: Recording;
  player: Player;
  troubles: Troubles;
  step: string | undefined;
  select: (uid: string | null) => void;
}

export function Replay({ recording, player, troubles, step = '', select }: ReplayProps): ReactNode {
  const { at, length } = player;
  const stop = trackOf(recording).stop(at);
  const event = recording.event(stop.seq);
  const call = recording.call(stop.call ?? 0);
  const isObserved = recording.run.calls.length > 0;
  // A review decision changes no step. Use the state before it, which still marks the changes under review.
  const shown = event.type === 'review_decided' && !call ? stop.seq - 1 : stop.seq;
  const state = useMemo(() => recording.at(shown), [recording, shown]);
  const selected = state.graph.positionOf.has(step) ? step : (state.graph.uidOf.get(step) ?? null);
  const plan = { state, presence: NO_PRESENCE, log: useLogAt(recording, shown, selected) };
  const highlights = useHighlights(plan, selected, undefined);
  const about = call ? (call.step ?? undefined) : stepIn(event);
  const current = useMemo(() => (call?.changes ? { step: call.step, call: call.summary } : undefined), [call]);
  const follow = useMemo(() => <FollowStep step={about} />, [about]);
  // A phone has room for the calls or the graph, and the calls name their steps.
  const hasGraph = !useIsNarrow() || !isObserved;
  const gap = gapBefore(recording, at);
  usePlayerKeys(player);

  return (
    <ReadOnly value>
      <PlanPageContext
        value={{
          ...plan,
          selected,
          opened: selected,
          select,
          highlights,
          now: stop.time,
          noteSaved: doNothing,
          decide: doNothing,
        }}
      >
        <div className="flex min-h-0 flex-1 max-md:flex-col">
          {hasGraph && (
            <div className="relative flex min-h-0 min-w-0 flex-1 flex-col">
              <GraphView
                state={highlights.drawnPlan}
                decorations={highlights.decorations}
                selected={selected}
                onSelect={select}
                current={current}
                overlay={follow}
              />
            </div>
          )}
          <aside
            aria-label="Details"
            className={`flex flex-col bg-surface md:shrink-0 md:border-l ${isObserved ? 'min-h-0 max-md:flex-1 md:w-[clamp(22rem,44vw,48rem)]' : 'max-md:h-1/3 max-md:border-t md:w-[clamp(20rem,27vw,28rem)]'}`}
          >
            {!call && markOf(event) === 'decision' && event.actor.role !== 'agent' && (
              <WhatWasSeen event={event} state={state} />
            )}
            {isObserved ? <Panes {...{ recording, player, troubles, step }} /> : <PlanText />}
          </aside>
        </div>
      </PlanPageContext>
      <div className="shrink-0 space-y-1 border-t bg-surface px-3 py-2.5 md:px-4">
        <div className="flex gap-x-4 max-md:flex-col md:items-baseline">
          <p
            dir="auto"
            data-seq={stop.seq}
            data-call={stop.call}
            className="min-w-0 flex-1 text-[0.875rem] font-medium max-md:line-clamp-2 max-md:h-10 max-md:flex-none md:truncate"
          >
            {narrateStop(recording, stop)}
          </p>
          <p className="shrink-0 truncate text-xs text-muted tabular-nums">
            {gap >= NOTABLE_GAP_MS && `${lengthText(gap)} later · `}
            {timeText(stop.time)} UTC · {numeral(at)} of {numeral(length)}
          </p>
        </div>
        <Scrubber recording={recording} player={player} troubles={troubles} />
      </div>
    </ReadOnly>
  );
}
