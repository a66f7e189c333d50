// Rule 4: whether a revision leaves an irreversible step less guarded than it was.

import type { PlanDiff } from '../model/diff.ts';
import { descendantsOf, findContent, isGroup, type PlanGraph, upstreamOf } from '../model/graph.ts';
import { runOf } from '../model/runs.ts';
import type { PlanState } from '../model/state.ts';

/** Past this many steps walked, a person is asked instead. */
const MOST_WORK = 2_000_000;

export function weakensSafeguards(state: PlanState, after: PlanGraph, diff: PlanDiff): boolean {
  const before = state.graph;
  const isOpen = (uid: string): boolean => {
    const { status, flagged } = runOf(state, uid);
    return !isGroup(before, uid) && (flagged || (status !== 'completed' && status !== 'cancelled'));
  };
  const isLive = (uid: string): boolean => findContent(after, uid)?.dropped === false;
  const guarded = before.steps.filter(({ uid, irreversible, dropped }) => {
    return irreversible && !dropped && (isGroup(before, uid) || isOpen(uid));
  });
  if (guarded.some(({ uid }) => !isLive(uid) || !findContent(after, uid)?.irreversible)) return true;

  // New steps beside a failed irreversible one may be the same work in other words, without its mark.
  const isLeftFailed = ({ uid }: { uid: string }): boolean =>
    runOf(state, uid).failure !== null && !after.replacedBy.has(uid);
  if (diff.added.length > 0 && guarded.some(isLeftFailed)) return true;

  const rewires = diff.changed.some(({ fields }) => fields.some((field) => REWIRING.has(field)));
  if (!rewires && diff.removed.length === 0 && !diff.added.some(({ replaces }) => replaces)) return false;

  let work = 0;
  return guarded.some(({ uid }) => {
    if (!isOpen(uid) || before.replacedBy.has(uid)) return false;
    const needed = upstreamOf(before, [uid]);
    const heirs = standInsFor(after, uid);
    const stillNeeded = upstreamOf(after, heirs);
    work += needed.size + stillNeeded.size;
    if (work > MOST_WORK) return true;
    const isKept = (other: string): boolean =>
      isLive(other) && standInsFor(after, other).every((standIn) => stillNeeded.has(standIn));
    return [...needed].some((other) => isOpen(other) && !before.replacedBy.has(other) && !isKept(other));
  });
}

const REWIRING: ReadonlySet<string> = new Set(['dependsOn', 'parent', 'replaces', 'dropped']);

/** The steps that now do this one's work: itself, its parts or its replacements. */
function standInsFor(graph: PlanGraph, uid: string): string[] {
  const family = new Set([uid]);
  for (const member of family) {
    for (const other of [...(graph.replacedBy.get(member) ?? []), ...descendantsOf(graph, member)]) family.add(other);
  }
  return [...family].filter((member) => !isGroup(graph, member) && !graph.replacedBy.has(member));
}
