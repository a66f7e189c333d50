// Look-ups and walks over one revision's steps. No walk recurses: a chain may be 20,000 steps long.
import type { StepContent } from './step-fields.ts';

export interface PlanGraph {
  steps: readonly StepContent[];
  positionOf: ReadonlyMap<string, number>;
  uidOf: ReadonlyMap<string, string>;
  children: ReadonlyMap<string, readonly string[]>;
  dependents: ReadonlyMap<string, readonly string[]>;
  replacedBy: ReadonlyMap<string, readonly string[]>;
}

export function appendTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

export function indexSteps(steps: readonly StepContent[]): PlanGraph {
  const positionOf = new Map<string, number>();
  const uidOf = new Map<string, string>();
  const children = new Map<string, string[]>();
  const dependents = new Map<string, string[]>();
  const replacedBy = new Map<string, string[]>();
  steps.forEach((step, position) => {
    positionOf.set(step.uid, position);
    uidOf.set(step.id, step.uid);
    if (step.parent) appendTo(children, step.parent, step.uid);
    if (step.replaces && !step.dropped) appendTo(replacedBy, step.replaces, step.uid);
    for (const dependency of step.dependsOn) appendTo(dependents, dependency, step.uid);
  });
  return { steps, positionOf, uidOf, children, dependents, replacedBy };
}

/** Whether one graph was made from the other by only rewording steps, so that they share their indexes. */
export function hasSameLinks(one: PlanGraph, other: PlanGraph | undefined): boolean {
  return one.positionOf === other?.positionOf;
}

export function findContent(graph: PlanGraph, uid: string): StepContent | undefined {
  return graph.steps[graph.positionOf.get(uid) ?? -1];
}

export function contentOf(graph: PlanGraph, uid: string): StepContent {
  const step = findContent(graph, uid);
  if (!step) throw new RangeError(`No step has the uid ${uid}`);
  return step;
}

export function isGroup(graph: PlanGraph, uid: string): boolean {
  return graph.children.has(uid);
}

/** The groups around a step, innermost first. */
export function ancestorsOf(graph: PlanGraph, uid: string): string[] {
  const ancestors: string[] = [];
  for (let parent = contentOf(graph, uid).parent; parent; parent = contentOf(graph, parent).parent) {
    ancestors.push(parent);
  }
  return ancestors;
}

/** Everything inside a group, at any depth. */
export function descendantsOf(graph: PlanGraph, uid: string): string[] {
  const found = [...(graph.children.get(uid) ?? [])];
  for (const member of found) for (const child of graph.children.get(member) ?? []) found.push(child);
  return found;
}

/** What a step waits for directly: its own dependencies and those of its groups. */
export function prerequisitesOf(graph: PlanGraph, uid: string): string[] {
  return [uid, ...ancestorsOf(graph, uid)].flatMap((member) => contentOf(graph, member).dependsOn);
}

function reach(graph: PlanGraph, from: Iterable<string>, neighbours: (uid: string) => readonly string[]): Set<string> {
  const reached = new Set<string>();
  // A group's edges hold for its members, so the walk passes through enclosing groups without counting them.
  const passed = new Set(from);
  for (const uid of passed) {
    const { parent } = contentOf(graph, uid);
    if (parent) passed.add(parent);
    const fresh = [...neighbours(uid)];
    for (const next of fresh) {
      if (reached.has(next)) continue;
      reached.add(next);
      passed.add(next);
      for (const child of graph.children.get(next) ?? []) fresh.push(child);
    }
  }
  return reached;
}

/** Every step that must end before any of these may start. */
export function upstreamOf(graph: PlanGraph, uids: Iterable<string>): Set<string> {
  return reach(graph, uids, (uid) => contentOf(graph, uid).dependsOn);
}

/** Every step that waits, however indirectly, for any of these. */
export function downstreamOf(graph: PlanGraph, uids: Iterable<string>): Set<string> {
  return reach(graph, uids, (uid) => graph.dependents.get(uid) ?? []);
}
