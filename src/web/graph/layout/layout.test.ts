import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { makeSteps } from '../../../../bench/make-plan.mjs';
import { layOut } from './index.ts';
import { boundsOfRoutes } from './route-bounds.ts';
import { CARD, GROUP_HEADER } from './spacing.ts';
import { contains, countCrossings, countEdgesThroughNodes, countOverlaps, flatten } from './testing/quality.ts';
import type { Layout, LayoutInput } from './types.ts';

function boundsOfRoute(route) {
  const [x, y, right, bottom] = boundsOfRoutes([route]);
  return { x, y, width: right - x, height: bottom - y };
}

function plan(count: number, edges: number[][], { parents = [] as number[], direction = 'down' } = {}): LayoutInput {
  return {
    direction: direction as LayoutInput['direction'],
    nodes: Array.from({ length: count }, (_, index) => ({ id: `s${index}`, ...CARD, parent: parents[index] ?? -1 })),
    edges: edges.map(([from, to, replaces]) => ({ from, to, replaces: Boolean(replaces) })),
  };
}

function generated(count: number, shape: string): LayoutInput {
  const edges = makeSteps(count, shape).flatMap((step, to) => step.dependsOn.map((id) => [Number(id) - 1, to]));
  return plan(count, edges);
}

const linesOf = (layout: Layout) => layout.routes.map((route) => flatten(route, layout.direction));
const cornerOf = (layout: Layout, index: number) => [layout.nodes[index].x, layout.nodes[index].y];

function expectSound(input: LayoutInput, layout: Layout) {
  expect(countOverlaps(input, layout.nodes)).toBe(0);
  expect(countEdgesThroughNodes(input, layout.nodes, linesOf(layout))).toBe(0);
  input.nodes.forEach(({ parent }, index) => {
    const group = layout.nodes[parent];
    const room = group ? { ...group, y: group.y + GROUP_HEADER, height: group.height - GROUP_HEADER } : layout.bounds;
    expect(contains(room, layout.nodes[index])).toBe(true);
  });
  input.edges.forEach(({ from, to }, index) => {
    const route = layout.routes[index];
    expect(contains(layout.bounds, boundsOfRoute(route))).toBe(true);
    expect(contains(layout.nodes[from], boundsOfRoute(route.slice(0, 2)))).toBe(true);
    expect(contains(layout.nodes[to], boundsOfRoute(route.slice(-2)))).toBe(true);
  });
}

/** Any plan at all: nested groups, chains, fans, cycles, edges to a step's own group, rings of replacements. */
const anyPlan = fc
  .record({
    steps: fc.array(fc.record({ parent: fc.nat(), nested: fc.nat(9), chained: fc.nat(9) }), {
      minLength: 1,
      maxLength: 45,
      size: 'max',
    }),
    extra: fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat(7)), { maxLength: 30 }),
    nesting: fc.nat(8),
    chaining: fc.nat(10),
    fan: fc.boolean(),
    wave: fc.tuple(fc.uniqueArray(fc.nat(44), { maxLength: 4 }), fc.uniqueArray(fc.nat(44), { maxLength: 9 })),
    direction: fc.constantFrom('down', 'right', 'auto'),
  })
  .map(({ steps, extra, nesting, chaining, fan, wave, direction }) => {
    const parents = steps.map((step, index) =>
      index > 0 && step.nested < nesting ? step.parent % Math.min(index, 5) : -1,
    );
    const edges = steps.flatMap((step, index) =>
      index > 0 && step.chained < chaining ? [[fan ? 0 : index - 1, index]] : [],
    );
    for (const [from, to, kind] of extra) edges.push([from % steps.length, to % steps.length, Number(kind === 0)]);
    const [sources, targets] = wave.map((members) => members.filter((member) => member < steps.length));
    const waved = [
      ...edges.filter(([, to]) => !targets.includes(to)),
      ...sources.flatMap((from) => targets.map((to) => [from, to])),
    ];
    return plan(steps.length, waved, { parents, direction });
  });

describe('any plan', () => {
  test('nothing overlaps, groups hold their steps, and edges join their ends without cutting a node', () => {
    fc.assert(
      fc.property(anyPlan, (input) => expectSound(input, layOut(input))),
      { seed: 1, numRuns: 400 },
    );
  });

  test('the same holds when it follows any other layout', () => {
    const property = fc.property(anyPlan, anyPlan, (before, input) =>
      expectSound(input, layOut(input, layOut(before))),
    );
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  test('without cycles, a step comes after what it needs, or in a later band', () => {
    const property = fc.property(anyPlan, (any) => {
      const edges = any.edges.filter((edge) => edge.from < edge.to).map(({ from, to }) => [from, to]);
      const { nodes, direction } = layOut(plan(any.nodes.length, edges, { direction: any.direction }));
      const [along, length, across, breadth] =
        direction === 'down' ? ['y', 'height', 'x', 'width'] : ['x', 'width', 'y', 'height'];
      const wrapped = nodes.some((node) => node.startsBand);
      for (const [from, to] of edges.map((edge) => edge.map((index) => nodes[index]))) {
        expect(to[along] > from[along] + from[length] || (wrapped && to[across] > from[across] + from[breadth])).toBe(
          true,
        );
      }
    });
    fc.assert(property, { seed: 3, numRuns: 200 });
  });
});

describe('a revision', () => {
  const migration = [
    [0, 2],
    [1, 2],
    [2, 4],
    [3, 4],
    [4, 5],
    [5, 6],
    [6, 7],
    [0, 7],
  ];

  test('sets a replacement beside the failed step, and moves only what is in its way', () => {
    const before = layOut(plan(8, migration));
    const edges = [...migration.filter(([from]) => from !== 2), [0, 8], [1, 8], [8, 4], [2, 8, 1]];
    const after = layOut(plan(9, edges), before);
    expect(after.nodes[8].y).toBe(after.nodes[2].y);
    expect(after.nodes[8].x - after.nodes[2].x).toBeLessThan(CARD.width + 50);
    for (const index of [0, 1, 2, 4, 5, 6, 7]) expect(cornerOf(after, index)).toEqual(cornerOf(before, index));
  });

  test('that changes nothing moves nothing', () => {
    for (const count of [20, 60, 200, 600]) {
      const input = generated(count, 'mixed');
      const before = layOut(input);
      expect(layOut(input, before).nodes).toEqual(before.nodes);
    }
  });

  test('that inserts a step moves later ones along the flow, and nothing sideways', () => {
    const before = layOut(plan(8, migration));
    const after = layOut(plan(9, [...migration.filter(([from]) => from !== 4), [4, 8], [8, 5]]), before);
    expect(after.nodes.slice(0, 8).map((node) => node.x)).toEqual(before.nodes.map((node) => node.x));
    for (const index of [0, 1, 2, 3, 4]) expect(after.nodes[index].y).toBe(before.nodes[index].y);
  });

  test.each(['mixed', 'chain'])('that adds a last step to a %s plan leaves the rest in place', (shape) => {
    const input = generated(60, shape);
    const before = layOut(input);
    const after = layOut(plan(61, [...input.edges.map(({ from, to }) => [from, to]), [59, 60]]), before);
    const moved = input.nodes.filter((_, index) => `${cornerOf(after, index)}` !== `${cornerOf(before, index)}`);
    expect(moved).toEqual([]);
  });
});

describe('shapes', () => {
  test.each([
    ['unconnected steps', plan(300, [])],
    ['a chain', generated(300, 'chain')],
    ['a fan', generated(300, 'fan')],
  ])('%s take the shape of a screen, with no crossing', (_, input) => {
    const layout = layOut(input);
    expectSound(input, layout);
    expect(layout.bounds.width / layout.bounds.height).toBeGreaterThan(1);
    expect(layout.bounds.width / layout.bounds.height).toBeLessThan(2.2);
    expect(countCrossings(input, linesOf(layout))).toBe(0);
  });

  test('two waves of parallel steps are joined through one point', () => {
    const input = plan(
      7,
      [0, 1, 2].flatMap((from) => [3, 4, 5, 6].map((to) => [from, to])),
    );
    const layout = layOut(input);
    expectSound(input, layout);
    expect(layout.junctions).toHaveLength(1);
    const { x, y } = layout.junctions[0];
    for (const line of linesOf(layout))
      expect(line.some((point) => Math.hypot(point.x - x, point.y - y) < 3)).toBe(true);
  });

  test('a plan with more long edges than there are lanes for is still sound', () => {
    const input = plan(
      200,
      Array.from({ length: 199 }, (_, at) => [
        [at, at + 1],
        [at >> 1, at + 1],
      ]).flat(),
    );
    expectSound(input, layOut(input));
  });

  test('20,000 steps in a chain, each also waiting for the first, need no deep stack and few points', () => {
    const edges = Array.from({ length: 19_999 }, (_, at) => [
      [at, at + 1],
      [0, at + 1],
    ]).flat();
    const { routes } = layOut(plan(20_000, edges));
    expect(routes.flat().length / edges.length).toBeLessThan(20);
  });

  test('an empty plan has an empty layout', () => {
    expect(layOut(plan(0, [], { direction: 'auto' }))).toMatchObject({ nodes: [], bounds: { width: 0, height: 0 } });
  });
});

test('a column runs straight down, however long', () => {
  const nodes = Array.from({ length: 20 }, (_, index) => ({ id: `s${index}`, ...CARD, parent: -1 }));
  const edges = nodes.slice(1).map((_, index) => ({ from: index, to: index + 1, replaces: false }));
  const { direction, bounds } = layOut({ nodes, edges, direction: 'auto', isColumn: true });
  expect([direction, bounds.width]).toEqual(['down', CARD.width]);
});
