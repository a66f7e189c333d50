// Splits nested groups into flat scopes, and each edge into one wire for each scope that it passes.
import { type Item, present, type Scope, type Wire } from './model.ts';
import type { Direction, Layout, LayoutEdge, LayoutInput } from './types.ts';

const UNSHIFTED = { u: 0, v: 0 };

export interface Nesting {
  root: Scope;
  items: Item[];
  /** Outermost first. */
  groups: Item[];
  /** For each edge its outermost wire, or null where its ends sit side by side. */
  wires: (Wire | null)[];
}

export function laneKey(nodes: LayoutInput['nodes'], { from, to }: LayoutEdge): string {
  return `${nodes[from]?.id}>${nodes[to]?.id}`;
}

function newScope(): Scope {
  return { u: 0, v: 0, items: [], wires: [], exits: new Map(), entries: new Map() };
}

export function nest({ nodes, edges }: LayoutInput, direction: Direction, previous: Layout | undefined): Nesting {
  const before = new Map(previous?.nodes.concat(previous.junctions).map((node) => [node.id, node]));
  const items = nodes.map(
    ({ id, width, height }, index): Item => ({
      index,
      u: 0,
      v: 0,
      along: direction === 'down' ? height : width,
      across: direction === 'down' ? width : height,
      parent: null,
      depth: 0,
      contents: null,
      beside: null,
      isBeside: false,
      previous: before.get(id),
      remembered: { across: null, startsBand: false },
      block: null,
    }),
  );
  const root = newScope();
  for (const item of items) {
    const { parent } = present(nodes[item.index]);
    item.parent = parent < 0 ? null : present(items[parent]);
    if (item.parent) item.parent.contents ??= newScope();
    (item.parent?.contents ?? root).items.push(item);
  }
  const groups = root.items.filter((item) => item.contents);
  for (const group of groups) {
    for (const child of present(group.contents).items) {
      child.depth = group.depth + 1;
      if (child.contents) groups.push(child);
    }
  }
  const sideBySide = pairReplacements(items, edges);
  const wires = edges.map((edge) =>
    sideBySide.has(edge) ? null : wireUp(root, present(items[edge.from]), present(items[edge.to])),
  );
  if (previous) {
    edges.forEach((edge, index) => {
      const wire = wires[index];
      if (wire) wire.lane = previous.lanes.get(laneKey(nodes, edge));
    });
  }
  return { root, items, groups, wires };
}

function pairReplacements(items: Item[], edges: readonly LayoutEdge[]): Set<LayoutEdge> {
  const paired = new Set<LayoutEdge>();
  const replacements = edges.filter((edge) => edge.replaces);
  if (replacements.length === 0) return paired;
  const pairKey = ({ from, to }: LayoutEdge): number => Math.min(from, to) * items.length + Math.max(from, to);
  const dependent = new Set(edges.filter((edge) => !edge.replaces).map(pairKey));
  // Each row's two ends name each other, so that a ring of replacements is never closed.
  const otherEnd = new Map<Item, Item>();
  for (const edge of replacements) {
    const failed = present(items[edge.from]);
    const replacement = present(items[edge.to]);
    const first = otherEnd.get(failed) ?? failed;
    const last = otherEnd.get(replacement) ?? replacement;
    if (failed.beside || replacement.isBeside || first === replacement) continue;
    if (failed.parent !== replacement.parent || dependent.has(pairKey(edge))) continue;
    failed.beside = replacement;
    replacement.isBeside = true;
    otherEnd.set(first, last).set(last, first);
    paired.add(edge);
  }
  return paired;
}

function addWire(scope: Scope, from: Item | null, to: Item | null, fromInner: Wire | null, toInner: Wire | null): Wire {
  const wire: Wire = { scope, from, to, fromInner, toInner, points: [], shift: UNSHIFTED, lane: undefined };
  scope.wires.push(wire);
  return wire;
}

function wireUp(root: Scope, source: Item, target: Item): Wire {
  let from = source;
  let to = target;
  let fromInner: Wire | null = null;
  let toInner: Wire | null = null;
  while (from.parent !== to.parent) {
    if (from.depth >= to.depth) {
      const group = present(from.parent);
      const scope = present(group.contents);
      fromInner = scope.exits.get(source) ?? addWire(scope, from, null, fromInner, null);
      scope.exits.set(source, fromInner);
      from = group;
    } else {
      const group = present(to.parent);
      const scope = present(group.contents);
      toInner = scope.entries.get(target) ?? addWire(scope, null, to, null, toInner);
      scope.entries.set(target, toInner);
      to = group;
    }
  }
  return addWire(from.parent?.contents ?? root, from, to, fromInner, toInner);
}
