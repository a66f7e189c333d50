// The edges of a revision: dependents move to replacements (rule 15) and inherit from steps that left (rule 7).

import { softEdgesClosingCycles } from '../model/cycles.ts';
import { sameMembers } from '../model/equality.ts';
import { appendTo } from '../model/graph.ts';
import { type StepContent, sameWording } from '../model/step-fields.ts';
import { enclosing, frozenStep, hasStarted, repairNesting, type StepLookup } from './nesting.ts';
import type { ProposedContent } from './overlay-file.ts';

export interface WiringOptions extends StepLookup {
  isFirst: boolean;
  /** Steps that an error names. Even one that has run may have its dependencies put right. */
  faulty: ReadonlySet<string>;
  /** Steps of the file that say nothing of their dependencies, and have none from before. */
  unwired: ReadonlySet<string>;
  /** The children that a group had before the revision. */
  formerChildrenOf: (uid: string) => readonly string[];
}

/** Inherited and implied edges are dropped where they would close a cycle. */
type EdgeKind = 'stated' | 'inherited' | 'implied';
type Edges = Map<string, EdgeKind>;

export function wire(proposed: ProposedContent, options: WiringOptions): StepContent[] {
  const byUid = repairNesting(proposed, options);
  const wiring = new Wiring(byUid, proposed.gone, options);
  const edgesOf = new Map([...byUid.values()].map((step) => [step.uid, wiring.edgesOf(step)]));
  const linked = [...byUid.values()].map((step) => ({
    ...step,
    dependsOn: [...(edgesOf.get(step.uid)?.keys() ?? [])],
  }));
  const mustGo = softEdgesClosingCycles(linked, (uid, other) => edgesOf.get(uid)?.get(other) !== 'stated');
  for (const step of linked) {
    step.dependsOn = step.dependsOn.filter((other) => !mustGo(step.uid, other));
    step.impliedDependsOn = step.dependsOn.filter((other) => edgesOf.get(step.uid)?.get(other) === 'implied');
  }
  return linked;
}

function writtenEdges({ dependsOn, impliedDependsOn }: StepContent): Edges {
  const implied = new Set(impliedDependsOn);
  return new Map(dependsOn.map((uid) => [uid, implied.has(uid) ? 'implied' : 'stated']));
}

class Wiring {
  private readonly byUid: ReadonlyMap<string, StepContent>;
  private readonly gone: ReadonlyMap<string, StepContent>;
  private readonly options: WiringOptions;
  private readonly replacedBy = new Map<string, string[]>();

  constructor(byUid: ReadonlyMap<string, StepContent>, gone: ReadonlyMap<string, StepContent>, options: WiringOptions) {
    this.byUid = byUid;
    this.gone = gone;
    this.options = options;
    for (const step of byUid.values()) {
      if (step.replaces && !step.dropped) appendTo(this.replacedBy, step.replaces, step.uid);
    }
  }

  edgesOf(step: StepContent): Edges {
    const current = this.options.currentOf(step.uid);
    const status = this.options.statusOfStep(step.uid);
    const edges = this.followed(step, this.startingEdges(step));
    if (!current || !hasStarted(status)) return edges;

    if (!sameWording(current, step)) throw frozenStep(current, status, 'revision changes its text');
    if (this.options.faulty.has(step.uid)) return edges;
    // A name that no longer resolves, such as that of a step removed earlier, is no change to what has run.
    const namesUnknown = step.faults.some(({ code }) => code === 'unknown_dependency');
    const before = this.followed(step, writtenEdges(current));
    if (!namesUnknown && !sameMembers([...edges.keys()], [...before.keys()])) {
      throw frozenStep(current, status, 'revision changes what it depends on');
    }
    step.faults = step.faults.filter(({ code }) => code === 'duplicate_id');
    step.replaces = current.replaces;
    return new Map([...writtenEdges(current)].filter(([uid]) => this.byUid.has(uid) && !this.isKin(step, uid)));
  }

  /** A replacement that states no dependencies has those of the step that it replaces. */
  private startingEdges(step: StepContent): Edges {
    const edges = writtenEdges(step);
    const failed = this.byUid.get(step.replaces ?? '');
    if (!failed || !this.options.unwired.has(step.uid)) return edges;
    const fellows = [...edges].filter(([uid]) => this.byUid.get(uid)?.replaces === failed.uid);
    return new Map([[failed.uid, 'stated'], ...fellows]);
  }

  private followed(step: StepContent, written: Edges): Edges {
    const edges: Edges = new Map();
    const lineage = this.lineageOf(step);
    // A map's iterator sees what is added on the way, so this walks without recursing.
    const pending = new Map(written);
    for (const [uid, kind] of pending) {
      const follow = (others: Iterable<[string, EdgeKind]>, as: EdgeKind): void => {
        for (const [other, itsKind] of others) {
          if (!pending.has(other)) pending.set(other, kind === 'implied' || itsKind === 'implied' ? 'implied' : as);
        }
      };
      const target = this.byUid.get(uid) ?? this.gone.get(uid);
      const replacements = this.replacedBy.get(uid);
      if (!target) continue;
      if (lineage.has(uid)) follow(writtenEdges(target), kind);
      else if (replacements) follow(stated(replacements), kind);
      else if (this.hasLeft(step, target)) follow(this.legacyOf(target), 'inherited');
      else if (uid === step.uid ? written.get(uid) === 'stated' : !this.isKin(step, uid)) edges.set(uid, kind);
    }
    return edges;
  }

  /** The failed steps whose work this step, or a group around it, carries on. */
  private lineageOf(step: StepContent): Set<string> {
    const lineage = new Set([step, ...enclosing(step, this.byUid)].flatMap(({ replaces }) => replaces ?? []));
    for (const uid of lineage) {
      const earlier = this.byUid.get(uid)?.replaces;
      if (earlier) lineage.add(earlier);
    }
    return lineage;
  }

  private hasLeft(step: StepContent, target: StepContent): boolean {
    if (!this.byUid.has(target.uid)) return true;
    if (!target.dropped || this.options.isFirst) return false;
    // What was cancelled before the plan came here keeps the edges that its file gave it.
    const { currentOf } = this.options;
    return !(currentOf(target.uid)?.dropped && currentOf(step.uid)?.dependsOn.includes(target.uid));
  }

  private legacyOf(step: StepContent): [string, EdgeKind][] {
    const groups = enclosing(step, { get: this.options.currentOf });
    return [
      ...stated(step.replaces ? [step.replaces] : this.options.formerChildrenOf(step.uid)),
      ...[step, ...groups].flatMap((member) => [...writtenEdges(member)]),
    ];
  }

  /** An edge between a group and a step inside it is redundant. */
  private isKin(step: StepContent, uid: string): boolean {
    const other = this.byUid.get(uid);
    if (!other || (step.parent === null && other.parent === null)) return false;
    return (
      enclosing(step, this.byUid).includes(other) || enclosing(other, this.byUid).some(({ uid }) => uid === step.uid)
    );
  }
}

function stated(uids: readonly string[]): [string, EdgeKind][] {
  return uids.map((uid) => [uid, 'stated']);
}
