// The edits that the canvas, the panel, the keys and the palette have in common.
import type { Editable } from '../../../../plan/edit/editable.ts';
import {
  addStep,
  duplicateSteps,
  groupSteps,
  type Place,
  removeSteps,
  splitStep,
  ungroup,
} from '../../../../plan/edit/operations.ts';
import { findContent } from '../../../../plan/model/graph.ts';
import { stepsNamed } from '../../../../plan/text/wording.ts';
import { usePlanPage } from '../../context/plan-page.ts';
import { type EditSession, newUid } from '../../draft/edit-session.ts';
import { focusCard } from '../../draft/editing.ts';

export interface Actions {
  add(place?: Place): void;
  remove(uids: readonly string[]): void;
  duplicate(uids: readonly string[]): void;
  split(uid: string): void;
  group(uids: readonly string[]): void;
  ungroup(uid: string): void;
  pick(uids: readonly string[]): void;
  /** Applies a change and selects the steps that it adds. */
  bring(operation: (plan: Editable) => Editable, verb: string): void;
}

export function useActions(session: EditSession): Actions {
  const { select } = usePlanPage();
  const named = (uids: readonly string[]): string => {
    const { graph } = session.now.preview ?? session.saved;
    return stepsNamed(uids.flatMap((uid) => findContent(graph, uid)?.id ?? []));
  };
  const pick = (uids: readonly string[]): void => {
    session.set({ picked: uids.length > 1 ? uids : [], edge: null });
    select(uids.at(-1) ?? null);
  };
  /** Adding the step and naming it are undone together. */
  const create = (operation: (plan: Editable, uid: string) => Editable, isNew: boolean): void => {
    const uid = newUid();
    if (!session.change((plan) => operation(plan, uid), { key: `${uid}.title` })) return;
    session.set({ naming: { uid, isNew } });
    pick([uid]);
  };
  const bring = (operation: (plan: Editable) => Editable, verb: string): void => {
    const before = new Set(session.plan.steps.map(({ uid }) => uid));
    if (!session.change(operation)) return;
    const added = session.plan.steps.map(({ uid }) => uid).filter((uid) => !before.has(uid));
    session.say(`${verb} ${named(added)}.`);
    pick(added);
    focusCard(added.at(-1));
  };

  return {
    pick,
    bring,
    add: (place) => create((plan, uid) => addStep(plan, uid, place), true),
    split: (whole) => create((plan, uid) => splitStep(plan, whole, uid), false),
    group: (uids) => create((plan, uid) => groupSteps(plan, uids, uid), false),
    duplicate: (uids) => bring((plan) => duplicateSteps(plan, uids, newUid), 'Added the copy as'),
    ungroup: (uid) => {
      const members = session.shown.graph.children.get(uid) ?? [];
      if (!session.change((plan) => ungroup(plan, uid), { said: 'Ungrouped.' })) return;
      pick(members);
      focusCard(members.at(-1));
    },
    remove: (uids) => {
      const { graph } = session.shown;
      const beside = uids.flatMap((uid) => [
        ...(findContent(graph, uid)?.dependsOn ?? []),
        ...(graph.dependents.get(uid) ?? []),
      ]);
      if (!session.change((plan) => removeSteps(plan, uids), { said: `Deleted ${named(uids)}.` })) return;
      pick([]);
      const left = session.shown.graph;
      // Focused but not chosen, so that a second press of the key deletes nothing more.
      focusCard(beside.find((uid) => left.positionOf.has(uid)) ?? left.steps[0]?.uid);
    },
  };
}
