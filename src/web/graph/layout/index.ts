// A layered layout for plans, in time near linear in their size. Pure, and nothing in it recurses.
import { blocksOf } from './blocks.ts';
import { connectedSets, layOutComponent, type Setting } from './component.ts';
import { withJunctions } from './junctions.ts';
import { type Item, type Point, present, type Scope, type Size, type Wire } from './model.ts';
import { pack } from './pack.ts';
import { laneKey, type Nesting, nest } from './scopes.ts';
import { COLUMN_SPACING, GROUP_HEADER, GROUP_PADDING, SCREEN, SPACING } from './spacing.ts';
import type { Direction, Layout, LayoutInput, PlacedNode, Route } from './types.ts';

/** Sweeps times nodes and edges: what a layout may spend on fewer crossings and straighter lines. */
const EFFORT_BUDGET = 12_000;
const MOST_NODES_TRIED_BOTH_WAYS = 80;
/** Prefer a downward layout, which reads and scrolls like text, unless sideways fits this many times better. */
const SIDEWAYS_HANDICAP = 1.15;

function layOutScope(scope: Scope, setting: Setting): Size {
  const components = connectedSets(blocksOf(scope, setting.spacing)).map((blocks) => layOutComponent(blocks, setting));
  return pack(components, setting.spacing);
}

function enclose(group: Item, contents: Size, direction: Direction): void {
  const scope = present(group.contents);
  const header = direction === 'down' ? { u: GROUP_HEADER, v: 0 } : { u: 0, v: GROUP_HEADER };
  group.along = Math.max(group.along, header.u + contents.along + 2 * GROUP_PADDING);
  group.across = Math.max(group.across, header.v + contents.across + 2 * GROUP_PADDING);
  scope.u = header.u + GROUP_PADDING;
  scope.v = header.v + GROUP_PADDING;
}

/** Changes the positions of items and scopes from relative to absolute. */
function makeAbsolute({ root, groups }: Nesting): void {
  const placeItems = (scope: Scope): void => {
    for (const item of scope.items) {
      item.u += scope.u;
      item.v += scope.v;
    }
  };
  placeItems(root);
  for (const group of groups) {
    const scope = present(group.contents);
    scope.u += group.u;
    scope.v += group.v;
    placeItems(scope);
  }
}

/** Adds a point, leaving out any that lies on the straight line between its neighbours. */
function extend(route: Route, x: number, y: number): void {
  const end = route.length;
  if (end >= 2 && route[end - 2] === x && route[end - 1] === y) return;
  if (end >= 4 && ((route[end - 4] === x && route[end - 2] === x) || (route[end - 3] === y && route[end - 1] === y))) {
    route[end - 2] = x;
    route[end - 1] = y;
  } else route.push(x, y);
}

function follow(outermost: Wire, direction: Direction): Route {
  const wires = [outermost];
  for (let inner = outermost.fromInner; inner; inner = inner.fromInner) wires.unshift(inner);
  for (let inner = outermost.toInner; inner; inner = inner.toInner) wires.push(inner);
  const route: Route = [];
  for (const { scope, shift, points } of wires) {
    for (let index = 0; index < points.length; index += 2) {
      const u = scope.u + shift.u + points[index]!;
      const v = scope.v + shift.v + points[index + 1]!;
      if (direction === 'down') extend(route, v, u);
      else extend(route, u, v);
    }
  }
  return route;
}

function bridge(failed: Item, replacement: Item, direction: Direction): Route {
  const u = failed.u + Math.min(failed.along, replacement.along) / 2;
  const [start, end] = [failed.v + failed.across, replacement.v];
  return direction === 'down' ? [start, u, end, u] : [u, start, u, end];
}

/** The translation that puts the most nodes back at their previous position. */
function driftFrom(previous: Layout, nodes: PlacedNode[]): { x: number; y: number } {
  const before = new Map(previous.nodes.map((node) => [node.id, node]));
  const votes = new Map<string, number>();
  let best = { x: 0, y: 0, votes: 0 };
  for (const node of nodes) {
    const old = before.get(node.id);
    if (!old) continue;
    const [x, y] = [old.x - node.x, old.y - node.y];
    const count = (votes.get(`${x} ${y}`) ?? 0) + 1;
    votes.set(`${x} ${y}`, count);
    if (count > best.votes) best = { x, y, votes: count };
  }
  return best;
}

function translate(layout: Layout, { x, y }: { x: number; y: number }): void {
  for (const box of [layout.bounds, ...layout.nodes]) {
    box.x += x;
    box.y += y;
  }
  layout.routes = layout.routes.map((route) => route.map((value, index) => value + (index % 2 === 0 ? x : y)));
}

function layOutTowards(input: LayoutInput, direction: Direction, previous?: Layout): Layout {
  const nesting = nest(input, direction, previous);
  const { root, items, groups, wires } = nesting;
  const spacing = input.isColumn && direction === 'down' ? COLUMN_SPACING : SPACING[direction];
  const effort = Math.floor(EFFORT_BUDGET / (1 + input.nodes.length + input.edges.length));
  for (const group of groups.toReversed()) {
    enclose(group, layOutScope(present(group.contents), { spacing, effort, within: 'group' }), direction);
  }
  const size = layOutScope(root, { spacing, effort, within: 'plan' });
  makeAbsolute(nesting);

  const down = direction === 'down';
  const place = (id: string, { u, v, along, across }: Point & Size, remembered: Item['remembered']): PlacedNode => ({
    id,
    x: down ? v : u,
    y: down ? u : v,
    width: down ? across : along,
    height: down ? along : across,
    across: remembered.across,
    startsBand: remembered.startsBand,
  });
  const layout: Layout = {
    direction,
    bounds: { x: 0, y: 0, width: down ? size.across : size.along, height: down ? size.along : size.across },
    nodes: items.map((item) => place(present(input.nodes[item.index]).id, item, item.remembered)),
    routes: input.edges.map(({ from, to }, index) => {
      const wire = wires[index];
      return wire ? follow(wire, direction) : bridge(present(items[from]), present(items[to]), direction);
    }),
    junctions: [],
    lanes: new Map(),
  };
  input.edges.forEach((edge, index) => {
    const lane = wires[index]?.lane;
    if (lane) layout.lanes.set(laneKey(input.nodes, edge), lane);
  });
  if (previous) translate(layout, driftFrom(previous, layout.nodes));
  return layout;
}

function scaleOnScreen({ bounds }: Layout): number {
  return Math.min(1, SCREEN.width / bounds.width, SCREEN.height / bounds.height);
}

function mostlyKnown({ nodes }: LayoutInput, previous: Layout): boolean {
  const known = new Set(previous.nodes.map((node) => node.id));
  return nodes.filter((node) => known.has(node.id)).length * 2 >= nodes.length;
}

/** Lays out exactly these nodes and edges. */
export function layOutLines(input: LayoutInput, previous?: Layout): Layout {
  const direction = input.direction === 'auto' ? previous?.direction : input.direction;
  if (direction) {
    const continues = previous?.direction === direction && mostlyKnown(input, previous);
    return layOutTowards(input, direction, continues ? previous : undefined);
  }
  const down = layOutTowards(input, 'down');
  if (input.isColumn || input.nodes.length > MOST_NODES_TRIED_BOTH_WAYS || scaleOnScreen(down) * SIDEWAYS_HANDICAP >= 1)
    return down;
  const right = layOutTowards(input, 'right');
  return scaleOnScreen(right) > scaleOnScreen(down) * SIDEWAYS_HANDICAP ? right : down;
}

/** Places every node and routes every edge. Given the layout of the revision before, it keeps what it can in place. */
export function layOut(input: LayoutInput, previous?: Layout): Layout {
  const joined = withJunctions(input);
  const layout = layOutLines(joined, previous);
  const junctions = layout.nodes.splice(input.nodes.length);
  const routes = joined.legs.map((legs) =>
    legs.map((leg) => present(layout.routes[leg])).reduce((first, second) => first.concat(second)),
  );
  return { ...layout, junctions, routes };
}
