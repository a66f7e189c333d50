import { Command as List } from 'cmdk';
import { type ReactNode, useMemo, useState } from 'react';
import { loopFinder } from '../../../../plan/edit/loops.ts';
import { connect, moveInto, updateStep } from '../../../../plan/edit/operations.ts';
import { ancestorsOf, contentOf, isGroup } from '../../../../plan/model/graph.ts';
import { isUnansweredFailure } from '../../../../plan/model/status.ts';
import { Dialog } from '../../../ui/Dialog.tsx';
import { CONTROL_CLASS } from '../../../ui/Field.tsx';
import { usePlanPage } from '../../context/plan-page.ts';
import type { EditSession, StepLinkName } from '../../draft/edit-session.ts';
import { loopText } from '../../draft/editing.ts';
import { useActions } from '../actions/actions.ts';

const MOST_OFFERED = 50;
const QUESTIONS: Record<StepLinkName, string> = {
  dependsOn: 'Which step must end before it starts?',
  between: 'The new step goes between this one and which other?',
  parent: 'Which group does it belong to?',
  replaces: 'Which failed step does it replace?',
};

/** Links two steps by keyboard or touch, as dragging does on the canvas. */
export function StepPicker({
  session,
  uid,
  link,
}: {
  session: EditSession;
  uid: string;
  link: StepLinkName;
}): ReactNode {
  const { state } = usePlanPage();
  const { graph } = state;
  const actions = useActions(session);
  const [typed, setTyped] = useState('');
  const loopWith = useMemo(() => loopFinder(graph, uid, 'waiter'), [graph, uid]);
  const step = contentOf(graph, uid);
  const close = (): void => session.set({ picking: null });
  const fits = {
    dependsOn: (other: string) => !step.dependsOn.includes(other),
    parent: (other: string) =>
      isGroup(graph, other) && other !== step.parent && !ancestorsOf(graph, other).includes(uid),
    between: (other: string) => step.dependsOn.includes(other),
    replaces: (other: string) => isUnansweredFailure(state, other),
  }[link];
  const sought = typed.trim().toLowerCase();
  const offered = graph.steps
    .filter((other) => other !== step && `${other.id} ${other.title}`.toLowerCase().includes(sought) && fits(other.uid))
    .sort((a, b) => Number(b.id.toLowerCase() === sought) - Number(a.id.toLowerCase() === sought))
    .slice(0, MOST_OFFERED);
  const choose = (other: string): void => {
    close();
    if (link === 'between') {
      // Wait for the dialog to give the focus back, or it would take it from the new step's name.
      setTimeout(() => setTimeout(() => actions.add({ after: other, before: uid })));
      return;
    }
    session.change((plan) => {
      if (link === 'dependsOn') return connect(plan, other, uid);
      return link === 'parent' ? moveInto(plan, uid, other) : updateStep(plan, uid, { replaces: other });
    });
  };

  return (
    <Dialog title={`Step ${step.id}: ${step.title}`} description={QUESTIONS[link]} onClose={close}>
      <List label="Find a step" shouldFilter={false} loop vimBindings={false}>
        <List.Input
          data-autofocus
          dir="auto"
          placeholder="Id or title"
          className={`${CONTROL_CLASS} mb-2 h-9`}
          value={typed}
          onValueChange={setTyped}
        />
        <List.List label="Steps" className="-mx-1 max-h-80 overflow-y-auto">
          {offered.map(({ uid: other, id, title }) => {
            const loop = link === 'dependsOn' ? loopWith(other) : null;
            return (
              <List.Item
                key={other}
                value={other}
                disabled={loop !== null}
                onSelect={choose}
                className="flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 aria-disabled:cursor-not-allowed aria-disabled:text-muted aria-selected:bg-sunken max-md:h-10"
              >
                <span className="max-w-24 shrink-0 truncate font-mono text-xs text-muted">{id}</span>
                <bdi className="min-w-0 flex-1 truncate">{title}</bdi>
                {loop && <span className="max-w-1/2 truncate text-xs">{loopText(graph, loop)}</span>}
              </List.Item>
            );
          })}
        </List.List>
        {offered.length === 0 && <p className="py-4 text-center text-muted">No step fits.</p>}
      </List>
    </Dialog>
  );
}
