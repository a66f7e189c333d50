// What stands out in a scene, apart from status: the chosen step's relatives, findings and decorations.
import { ancestorsOf, descendantsOf, downstreamOf, isGroup, upstreamOf } from '../../../plan/model/graph.ts';
import type { Finding } from '../../../plan/model/schema.ts';
import { type Decorations, type DecorationTone, edgeKey } from './decorations.ts';
import type { Scene } from './scene.ts';

export type Relation = 'chosen' | 'needed' | 'waiting' | 'unrelated';

export interface Relatives {
  relationOf(node: number): Relation;
  /** `direct` where it touches the chosen step, `lit` elsewhere on a path through it. */
  edgeLight(from: number, to: number): 'direct' | 'lit' | 'faded';
}

export function relativesOf({ graph, diagram }: Scene, uid: string | null): Relatives | null {
  if (uid === null || !graph.positionOf.has(uid)) return null;
  const nodesOf = (uids: Iterable<string>): Set<number> =>
    new Set(Array.from(uids, (each) => diagram.nodeOf.get(each) ?? -1));
  const withGroups = (nodes: Set<number>): Set<number> => {
    for (const node of nodes) nodes.add(diagram.nodes[node]?.parent ?? -1);
    return nodes;
  };
  const members = [uid, ...descendantsOf(graph, uid)];
  const [chosen, inside] = [diagram.nodeOf.get(uid), nodesOf(members)];
  const [needed, waiting] = [nodesOf(upstreamOf(graph, members)), nodesOf(downstreamOf(graph, members))];
  const [before, after] = [withGroups(new Set([...inside, ...needed])), withGroups(new Set([...inside, ...waiting]))];
  return {
    relationOf(node) {
      if (node === chosen) return 'chosen';
      if (needed.has(node) || inside.has(node)) return 'needed';
      return waiting.has(node) ? 'waiting' : 'unrelated';
    },
    edgeLight(from, to) {
      if (from === chosen || to === chosen) return 'direct';
      return (needed.has(from) && before.has(to)) || (after.has(from) && waiting.has(to)) ? 'lit' : 'faded';
    },
  };
}

export interface Faults {
  /** Errors and warnings by node, errors first. A folded group has those of the steps that it hides. */
  findings: ReadonlyMap<number, readonly Finding[]>;
  /** By `edgeKey`. */
  cycleEdges: ReadonlySet<string>;
}

export function faultsOf({ diagram }: Scene, all: readonly Finding[]): Faults {
  const findings = new Map<number, Finding[]>();
  const cycleEdges = new Set<string>();
  for (const finding of ['error', 'warning'].flatMap((severity) => all.filter((each) => each.severity === severity))) {
    const path = (finding.path ?? []).map((uid) => diagram.nodeOf.get(uid) ?? -1);
    for (const node of new Set([diagram.nodeOf.get(finding.step ?? '') ?? -1, ...path])) {
      if (node >= 0 && !findings.get(node)?.push(finding)) findings.set(node, [finding]);
    }
    if (finding.severity !== 'error') continue;
    path.forEach((node, index) => {
      const [waiter, awaited] = [diagram.nodes[node], diagram.nodes[path[(index + 1) % path.length] ?? -1]];
      if (waiter && awaited) cycleEdges.add(edgeKey(awaited.id, waiter.id));
    });
  }
  return { findings, cycleEdges };
}

/** For each group, how many irreversible steps it holds. */
export function irreversibleCounts({ graph }: Scene): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { uid, irreversible, dropped, parent } of graph.steps) {
    if (!irreversible || dropped || !parent || isGroup(graph, uid)) continue;
    for (const group of ancestorsOf(graph, uid)) counts.set(group, (counts.get(group) ?? 0) + 1);
  }
  return counts;
}

export interface Emphasis {
  relatives: Relatives | null;
  faults: Faults;
  irreversibleIn: ReadonlyMap<string, number>;
  decorations: Decorations | undefined;
}

export interface EdgeLook {
  kind: 'stated' | 'implied' | 'replaces';
  tone: DecorationTone | 'cycle' | 'direct' | 'lit' | 'faded' | 'plain';
}

export function edgeLookOf({ diagram }: Scene, { relatives, faults, decorations }: Emphasis, index: number): EdgeLook {
  const { from = -1, to = -1, replaces, implied } = diagram.edges[index] ?? {};
  const kind = replaces ? 'replaces' : implied ? 'implied' : 'stated';
  if (faults.cycleEdges.size > 0 || decorations?.edges) {
    const key = edgeKey(diagram.nodes[from]?.id ?? '', diagram.nodes[to]?.id ?? '');
    if (!replaces && faults.cycleEdges.has(key)) return { kind, tone: 'cycle' };
    const { tone, dimmed } = decorations?.edges?.get(key) ?? {};
    if (tone || dimmed) return { kind, tone: tone ?? 'faded' };
  }
  return { kind, tone: relatives?.edgeLight(from, to) ?? 'plain' };
}
