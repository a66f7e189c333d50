// The editor's operations on steps. Each function gives a new plan, and shares the steps that it left alone.

import { appendTo } from '../model/graph.ts';
import { blankStep } from '../model/step-fields.ts';
import { byUid, type Editable, type EditableStep, editableStep } from './editable.ts';

type Edges = Pick<EditableStep, 'dependsOn' | 'impliedDependsOn'>;

export const UNNAMED_STEP = 'New step';

function mapSteps(plan: Editable, change: (step: EditableStep) => EditableStep): Editable {
  return { ...plan, steps: plan.steps.map(change) };
}

export function updateStep(plan: Editable, uid: string, patch: Partial<EditableStep>): Editable {
  return mapSteps(plan, (step) => (step.uid === uid ? { ...step, ...patch } : step));
}

/** Gives ids that no step has or had, in the style of the plan's own: after T009 comes T010. */
export function idMaker(plan: Pick<Editable, 'formerSteps'> & { steps: readonly { id: string }[] }): () => string {
  const steps = [...plan.formerSteps, ...plan.steps];
  const taken = new Set(steps.map(({ id }) => id));
  const [, prefix = '', digits = ''] =
    steps.findLast(({ id }) => /^\D*\d{1,9}$/.test(id))?.id.match(/^(\D*)(\d+)$/) ?? [];
  let number = 0;
  for (const id of taken) {
    if (id.startsWith(prefix)) number = Math.max(number, Number(id.slice(prefix.length).match(/^\d{1,9}/)?.[0] ?? 0));
  }
  const width = digits.startsWith('0') ? digits.length : 1;
  return () => {
    let id: string;
    do id = prefix + String(++number).padStart(width, '0');
    while (taken.has(id));
    return id;
  };
}

/** These steps and everything inside them. */
export function withMembers({ steps }: Editable, uids: Iterable<string>): Set<string> {
  const children = new Map<string | null, string[]>();
  for (const { uid, parent } of steps) appendTo(children, parent, uid);
  const members = new Set(uids);
  for (const uid of members) for (const child of children.get(uid) ?? []) members.add(child);
  return members;
}

/** Puts steps in the list behind `anchor` and its members, or at the end. */
export function insertAfter(plan: Editable, anchor: string | null, steps: readonly EditableStep[]): Editable {
  const members = withMembers(plan, anchor ? [anchor] : []);
  const at = plan.steps.findLastIndex(({ uid }) => members.has(uid)) + 1 || plan.steps.length;
  return { ...plan, steps: [...plan.steps.slice(0, at), ...steps, ...plan.steps.slice(at)] };
}

function newStep(plan: Editable, uid: string, values: Partial<EditableStep>): EditableStep {
  return { ...editableStep(blankStep(uid)), id: idMaker(plan)(), title: UNNAMED_STEP, ...values };
}

/** Replaces each dependency with those that `swap` returns. Implied ones stay implied. */
function rerouted<Step extends Edges>(step: Step, swap: (uid: string) => readonly string[] | undefined): Step {
  if (!step.dependsOn.some(swap)) return step;
  const through = (uids: readonly string[]): Set<string> => new Set(uids.flatMap((uid) => swap(uid) ?? uid));
  const stated = through(step.dependsOn.filter((uid) => !step.impliedDependsOn.includes(uid)));
  const dependsOn = [...through(step.dependsOn)];
  return { ...step, dependsOn, impliedDependsOn: dependsOn.filter((uid) => !stated.has(uid)) };
}

/** Makes `to` wait for `from`. An implied dependency becomes a stated one. */
export function connect(plan: Editable, from: string, to: string): Editable {
  return mapSteps(plan, (step) => {
    if (step.uid !== to) return step;
    const impliedDependsOn = step.impliedDependsOn.filter((uid) => uid !== from);
    return { ...step, dependsOn: [...new Set([...step.dependsOn, from])], impliedDependsOn };
  });
}

export function disconnect(plan: Editable, from: string, to: string): Editable {
  return mapSteps(plan, (step) => (step.uid === to ? rerouted(step, (uid) => (uid === from ? [] : undefined)) : step));
}

/** With both `after` and `before` the step goes onto the edge between them. */
export interface Place {
  after?: string;
  before?: string;
  parent?: string | null;
}

export function addStep(plan: Editable, uid: string, { after, before, parent }: Place = {}): Editable {
  const steps = byUid(plan.steps);
  const [earlier, later] = [steps.get(after ?? ''), steps.get(before ?? '')];
  const step = newStep(plan, uid, {
    parent: parent ?? (later ?? earlier)?.parent ?? null,
    // A step put in front of another takes over what that one waited for.
    dependsOn: earlier ? [earlier.uid] : (later?.dependsOn ?? []),
    impliedDependsOn: earlier ? [] : (later?.impliedDependsOn ?? []),
  });
  if (!later) return insertAfter(plan, after ?? parent ?? null, [step]);
  const added = { ...plan, steps: plan.steps.toSpliced(plan.steps.indexOf(later), 0, step) };
  if (earlier) return connect(disconnect(added, earlier.uid, later.uid), uid, later.uid);
  return updateStep(added, later.uid, { dependsOn: [uid], impliedDependsOn: [] });
}

/** Takes out exactly these steps. Whatever waited for one of them waits for what that one waited for. */
export function withoutSteps(plan: Editable, gone: ReadonlySet<string>): Editable {
  if (gone.size === 0) return plan;
  const steps = byUid(plan.steps);
  const inside = new Map<string | null, string[]>();
  for (const { uid, parent } of plan.steps) appendTo(inside, parent, uid);
  const legacyOf = (uid: string): string[] | undefined => {
    if (!gone.has(uid)) return undefined;
    const reached = new Set([uid]);
    for (const each of reached) {
      const step = gone.has(each) ? steps.get(each) : undefined;
      if (!step) continue;
      for (const next of [...step.dependsOn, ...(inside.get(each) ?? []), step.replaces]) if (next) reached.add(next);
      for (let group = steps.get(step.parent ?? ''); group; group = steps.get(group.parent ?? '')) {
        for (const next of group.dependsOn) reached.add(next);
      }
    }
    return [...reached].filter((each) => !gone.has(each));
  };
  const healed = (step: EditableStep): EditableStep => {
    let { parent, dependsOn } = step;
    for (; parent && gone.has(parent); parent = steps.get(parent)?.parent ?? null) {
      dependsOn = [...new Set([...dependsOn, ...(steps.get(parent)?.dependsOn ?? [])])];
    }
    const moved = parent === step.parent ? step : { ...step, parent, dependsOn };
    return rerouted(moved, (uid) => legacyOf(uid)?.filter((each) => each !== step.uid));
  };
  const flags = plan.fields.flags.filter(({ step }) => !step || !gone.has(step));
  return {
    fields: { ...plan.fields, flags },
    steps: plan.steps.filter(({ uid }) => !gone.has(uid)).map(healed),
    formerSteps: [...plan.formerSteps, ...plan.steps.filter(({ uid }) => gone.has(uid))],
  };
}

/** A group goes with everything in it. */
export function removeSteps(plan: Editable, uids: Iterable<string>): Editable {
  return withoutSteps(plan, withMembers(plan, uids));
}

/** Removes the group. Its members stay, and inherit its dependencies. */
export function ungroup(plan: Editable, uid: string): Editable {
  const members = plan.steps.filter(({ parent }) => parent === uid);
  const awaited = new Set(members.flatMap(({ dependsOn }) => dependsOn));
  const ends = members.map((step) => step.uid).filter((each) => !awaited.has(each));
  const rewired = mapSteps(plan, (step) => rerouted(step, (each) => (each === uid ? ends : undefined)));
  return withoutSteps(rewired, new Set([uid]));
}

/** Puts the steps in a new group, inside the innermost group that holds them all. No dependency changes. */
export function groupSteps(plan: Editable, uids: readonly string[], uid: string): Editable {
  const steps = byUid(plan.steps);
  const groupsAround = (member: string): string[] => {
    const groups: string[] = [];
    for (let at = steps.get(member)?.parent; at; at = steps.get(at)?.parent) groups.push(at);
    return groups;
  };
  const chosen = new Set(uids);
  const outermost = uids.filter((member) => !groupsAround(member).some((group) => chosen.has(group)));
  const around = outermost.map(groupsAround);
  const parent = around[0]?.find((group) => around.every((groups) => groups.includes(group))) ?? null;
  const grouped = outermost.reduce((soFar, member) => moveInto(soFar, member, parent), plan);
  const at = plan.steps.findIndex((step) => outermost.includes(step.uid));
  const moved = grouped.steps.map((step) => (outermost.includes(step.uid) ? { ...step, parent: uid } : step));
  return { ...plan, steps: moved.toSpliced(at, 0, newStep(plan, uid, { title: 'New group', parent })) };
}

/** A step that leaves a group goes on waiting for what the group waited for, and is still waited for. */
export function moveInto(plan: Editable, uid: string, parent: string | null): Editable {
  const steps = byUid(plan.steps);
  const entered = new Set<string>();
  for (let at = parent; at; at = steps.get(at)?.parent ?? null) entered.add(at);
  const step = steps.get(uid);
  if (!step || step.parent === parent) return plan;
  const left: EditableStep[] = [];
  for (
    let group = steps.get(step.parent ?? '');
    group && !entered.has(group.uid);
    group = steps.get(group.parent ?? '')
  ) {
    left.push(group);
  }
  const dependsOn = [...new Set([step, ...left].flatMap((each) => each.dependsOn))];
  const moved = updateStep(plan, uid, { parent, dependsOn });
  return mapSteps(moved, (other) =>
    other.uid === uid
      ? other
      : rerouted(other, (each) => (left.some((group) => group.uid === each) ? [each, uid] : undefined)),
  );
}

/** Replaces a step with two in a row. A title such as "A, then B" or "A and B" is split at that word. */
export function splitStep(plan: Editable, uid: string, second: string): Editable {
  const step = plan.steps.find((each) => each.uid === uid);
  if (!step) return plan;
  const [, head = step.title, tail = UNNAMED_STEP] =
    step.title.match(/^(.+?)(?:[,;]? and then|[,;]? then|,? and|;) (.+)$/i) ?? [];
  // Either half may be the one that cannot be undone (rule 12).
  const mark = step.irreversible ? true : step.mark;
  const rest = newStep(plan, second, {
    title: tail.charAt(0).toUpperCase() + tail.slice(1),
    dependsOn: [uid],
    parent: step.parent,
    tool: step.tool,
    doneWhen: step.doneWhen,
    mark,
  });
  const rewired = mapSteps(plan, (other) => rerouted(other, (each) => (each === uid ? [second] : undefined)));
  return insertAfter(updateStep(rewired, uid, { title: head, doneWhen: null, mark }), uid, [rest]);
}

/**
 * Copies with new uids and ids. References among them point at the copies; others are kept if `keepsOutside` allows.
 */
function copiesOf(
  plan: Editable,
  steps: readonly EditableStep[],
  newUid: () => string,
  keepsOutside: boolean,
): EditableStep[] {
  const uids = new Map(steps.map(({ uid }) => [uid, newUid()]));
  const nextId = idMaker(plan);
  const follow = (uid: string): string[] => {
    const copy = uids.get(uid) ?? (keepsOutside ? uid : undefined);
    return copy ? [copy] : [];
  };
  return steps.map((step) => ({
    ...rerouted(step, follow),
    uid: uids.get(step.uid) ?? '',
    id: nextId(),
    parent: step.parent && (follow(step.parent)[0] ?? null),
    replaces: null,
    dropped: false,
    faulty: false,
    mark: step.irreversible ? true : step.mark,
  }));
}

/** The copies run beside their originals: they wait for the same steps, and the same steps wait for them. */
export function duplicateSteps(plan: Editable, uids: readonly string[], newUid: () => string): Editable {
  const members = withMembers(plan, uids);
  const originals = plan.steps.filter(({ uid }) => members.has(uid));
  const copies = copiesOf(plan, originals, newUid, true);
  const pairs = new Map(originals.map(({ uid }, at) => [uid, [uid, copies[at]?.uid ?? uid]]));
  const rewired = mapSteps(plan, (step) => (members.has(step.uid) ? step : rerouted(step, (uid) => pairs.get(uid))));
  return insertAfter(rewired, originals.at(-1)?.uid ?? null, copies);
}

/** Inserts copied steps. Those with no dependencies are made to follow `after`, inside its group. */
export function pasteSteps(
  plan: Editable,
  steps: readonly EditableStep[],
  newUid: () => string,
  after: string | null,
): Editable {
  const anchor = plan.steps.find(({ uid }) => uid === after);
  const copies = copiesOf(plan, steps, newUid, false).map((step) => {
    if (!anchor || step.parent) return step;
    return { ...step, parent: anchor.parent, dependsOn: step.dependsOn.length > 0 ? step.dependsOn : [anchor.uid] };
  });
  return insertAfter(plan, after, copies);
}
