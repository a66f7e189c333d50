import { Check, CircleX, Compass, Link, PencilLine, TriangleAlert } from 'lucide-react';
import { findContent } from '../../../plan/model/graph.ts';
import { isUnansweredFailure } from '../../../plan/model/status.ts';
import { type UiCommand, useCommands } from '../../commands/registry.ts';
import { copyLinkTo } from '../../plan/common/CopyLink.tsx';
import { type PlanAct, planActs, type StepAct, stepActs, stepInBar } from '../../plan/context/decision.ts';
import { usePlanPage } from '../../plan/context/plan-page.ts';
import { NO_FILTER, stepsMatching } from '../../plan/highlight/filter.ts';
import { useMayDecide } from '../../session/session.ts';
import { plainTitle } from '../../ui/Title.tsx';

type Naming = Omit<UiCommand, 'group'>;

const MOST_STEPS_OFFERED = 12;

const PLAN_ACTS: Record<PlanAct, Naming> = {
  approve: { label: 'Approve…', icon: Check, shortcut: 'Shift+A' },
  request_changes: { label: 'Request changes…', icon: PencilLine, shortcut: 'Shift+R' },
  redirect: { label: 'Change direction…', icon: Compass, keywords: 'new goal' },
  accept: { label: 'Accept the run…', icon: Check },
  send_back: { label: 'Send the run back…' },
  reject: { label: 'Reject…' },
  pause: { label: 'Pause…' },
  resume: { label: 'Resume…' },
  unblock: { label: 'Lift the block…' },
  release: { label: 'Release…' },
  cancel: { label: 'Cancel plan…' },
};

const STEP_ACTS: Partial<Record<StepAct, Naming>> = {
  confirm: { label: 'Confirm…', icon: TriangleAlert, shortcut: 'Shift+C' },
  decline: { label: 'Decline…' },
  revoke: { label: 'Revoke the confirmation…' },
  fail: { label: 'Mark failed…', icon: CircleX, shortcut: 'Shift+F' },
  unexpected: { label: 'Unexpected result…' },
  keep: { label: 'Keep…' },
  skip: { label: 'Skip…' },
  mark: { label: 'Mark irreversible…' },
  clear: { label: 'Clear irreversible…' },
};

/** The plan page's commands. Those that decide only open their dialog. */
export function PlanCommands({
  views,
  showView,
}: {
  views: readonly { name: string }[];
  showView: (view: string) => void;
}): null {
  const { state, selected, select, decide, highlights } = usePlanPage();
  const mayDecide = useMayDecide();
  const { graph } = state;

  function move(by: 1 | -1): void {
    const marks = highlights.comparison?.marks;
    const all = graph.steps.map(({ uid }) => uid);
    const changed = all.filter((uid) => marks?.has(uid));
    const order = highlights.found ?? (changed.length > 0 ? changed : all);
    const at = order.indexOf(selected ?? '');
    select(order.at(at === -1 ? Math.min(by, 0) : (at + by) % order.length) ?? null);
  }

  function stepCommand(act: StepAct, naming: Naming): UiCommand {
    const step = (act === 'confirm' || act === 'decline' ? (selected ?? stepInBar(state, null)) : selected) ?? '';
    const offered = mayDecide && stepActs(state, step).includes(act);
    const available = offered && !(act === 'skip' && isUnansweredFailure(state, step));
    return { ...naming, group: 'Step', available, run: () => decide({ act, step }) };
  }

  const acts = mayDecide ? planActs(state) : [];
  const chosen = findContent(graph, selected ?? '');
  useCommands([
    ...(Object.entries(PLAN_ACTS) as [PlanAct, Naming][]).map(
      ([act, naming]): UiCommand => ({
        ...naming,
        group: 'Decide',
        available: acts.includes(act),
        run: () => decide({ act }),
      }),
    ),
    ...(Object.entries(STEP_ACTS) as [StepAct, Naming][]).map(([act, naming]) => stepCommand(act, naming)),
    {
      label: 'Copy a link to the step',
      group: 'Step',
      icon: Link,
      available: !!chosen,
      run: () => chosen && copyLinkTo(chosen.uid),
    },
    { label: 'Next step, match or change', group: 'Find', shortcut: 'j', repeats: true, run: () => move(1) },
    { label: 'Previous one', group: 'Find', shortcut: 'k', keywords: 'step', repeats: true, run: () => move(-1) },
    { label: 'Close the step', group: 'Step', shortcut: 'Escape', available: !!chosen, run: () => select(null) },
    ...views.map(
      ({ name: view }, at): UiCommand => ({
        label: `Show the ${view}`,
        group: 'View',
        shortcut: `${at + 1}`,
        run: () => showView(view),
      }),
    ),
  ]);
  useCommands((text) => {
    const steps = text ? stepsMatching(state, { ...NO_FILTER, text }) : [];
    steps.sort((a, b) => Number(b.id === text) - Number(a.id === text));
    return steps.slice(0, MOST_STEPS_OFFERED).map(({ uid, id, title }) => ({
      label: `${id} · ${plainTitle(title)}`,
      group: 'Steps',
      isExact: id === text,
      run: () => select(uid),
    }));
  });
  return null;
}
