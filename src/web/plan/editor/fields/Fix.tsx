// A button that fixes a finding, for findings that have an automatic fix.
import { Wand } from 'lucide-react';
import type { ReactNode } from 'react';
import { disconnect, removeSteps, updateStep } from '../../../../plan/edit/operations.ts';
import { hasRun, isFrozen } from '../../../../plan/edit/revision.ts';
import { findContent } from '../../../../plan/model/graph.ts';
import type { Depth, Finding } from '../../../../plan/model/schema.ts';
import { Button } from '../../../ui/Button.tsx';
import { type PlanPageState, usePlanPage } from '../../context/plan-page.ts';
import type { EditSession, PlanSectionName } from '../../draft/edit-session.ts';
import type { PartProps } from '../../draft/slots.tsx';
import { type Actions, useActions } from '../actions/actions.ts';

type Fixes = Record<string, () => unknown>;

const MOST_CUTS = 4;

function fixesFor(
  { code, step: uid = '', path = [] }: Finding,
  session: EditSession,
  actions: Actions,
  page: PlanPageState,
): Fixes {
  const { state, select } = page;
  const { graph, content } = state;
  const step = findContent(graph, uid);
  const open = (section: PlanSectionName) => (): void => session.set({ section });
  const accept = (): boolean => session.change((plan) => updateStep(plan, uid, { faulty: false }));
  const onStep = (fixes: Fixes): Fixes => (step && !isFrozen(state, uid) ? fixes : {});
  const rename = (): void => {
    session.set({ naming: { uid, isNew: false } });
    select(uid);
  };
  switch (code) {
    case 'cycle': {
      const cuts = path.flatMap((waiter, at) => {
        const [to, from] = [findContent(graph, waiter), findContent(graph, path[(at + 1) % path.length] ?? '')];
        if (!to || !from || !to.dependsOn.includes(from.uid)) return [];
        // The edge that runs against the list's order is the likeliest mistake.
        return { to, from, backwards: (graph.positionOf.get(from.uid) ?? 0) - (graph.positionOf.get(to.uid) ?? 0) };
      });
      return Object.fromEntries(
        cuts
          .sort((a, b) => b.backwards - a.backwards)
          .slice(0, MOST_CUTS)
          .map(({ from, to }) => [
            `Stop ${to.id} waiting for ${from.id}`,
            () => session.change((plan) => disconnect(plan, from.uid, to.uid), { mayLoop: true }),
          ]),
      );
    }
    case 'unknown_dependency':
      return {
        'Drop the reference': accept,
        ...onStep({
          'Choose the step it means': () => {
            select(uid);
            if (accept()) session.set({ picking: 'dependsOn' });
          },
        }),
      };
    case 'unknown_parent':
    case 'unknown_replaced_step':
    case 'replaces_unfailed_step':
      return { 'Drop the reference': accept };
    case 'duplicate_id':
      return { [`Keep the id ${step?.id}`]: accept };
    case 'possibly_irreversible':
      return onStep({
        'Mark it irreversible': () => session.mark(uid, true),
        'It can be undone': () => session.mark(uid, false),
      });
    case 'depth_too_low': {
      const depth: Depth = content.steps.some(({ irreversible }) => irreversible) ? 'deep' : 'standard';
      return { [`Make it ${depth}`]: () => session.change((plan) => ({ ...plan, fields: { ...plan.fields, depth } })) };
    }
    case 'too_coarse':
    case 'collective_target':
      return onStep({ 'Split it': () => actions.split(uid), 'Rename it': rename });
    case 'too_fine':
      return hasRun(state, uid) ? {} : { 'Delete it': () => session.change((plan) => removeSteps(plan, [uid])) };
    case 'not_verb_object':
      return onStep({ 'Rename it': rename });
    case 'no_steps':
      return { 'Add a step': () => actions.add() };
    case 'no_goal':
      return { 'Write the goal': open('goal') };
    case 'no_done_when':
      return { 'Say when it is done': open('doneWhen') };
    case 'too_few_risks':
      return { 'Add a risk': open('risks') };
    default:
      return {};
  }
}

export function Fix({ session, finding }: PartProps<'Fix'>): ReactNode {
  const page = usePlanPage();
  const fixes = Object.entries(fixesFor(finding, session, useActions(session), page));
  if (fixes.length === 0 || page.state.outcome) return null;
  return (
    <div className="flex flex-wrap gap-1.5 pt-0.5">
      {fixes.map(([label, run], at) => (
        <Button key={label} size="small" className="max-w-full max-md:h-10" onClick={run}>
          {at === 0 && <Wand className="size-3.5! text-accent" />}
          <span className="truncate">{label}</span>
        </Button>
      ))}
    </div>
  );
}
