// The layout engine's growth with size, and its pictures against dagre's.
// Run: npx tsx bench/layout.mjs [FOLDER OF PLAN FILES]
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import dagre from '@dagrejs/dagre';
import { readPlan } from '../src/formats/index.ts';
import { previewState } from '../src/plan/rules/preview.ts';
import { diagramOf } from '../src/web/graph/layout/diagram.ts';
import { layOut, layOutLines } from '../src/web/graph/layout/index.ts';
import { withJunctions } from '../src/web/graph/layout/junctions.ts';
import {
  countCrossings,
  countEdgesThroughNodes,
  countOverlaps,
  flatten,
} from '../src/web/graph/layout/testing/quality.ts';
import { makeSteps, toMarkdown } from './make-plan.mjs';

const RUNS = 7;

function inputOf(text) {
  const { nodes, edges } = diagramOf(previewState(readPlan(text)).graph, new Set());
  return { nodes, edges, direction: 'auto' };
}

const generated = (count, shape, seed) => inputOf(toMarkdown(makeSteps(count, shape, seed)));

function timed(work) {
  const start = performance.now();
  const result = work();
  return { result, ms: performance.now() - start };
}

function drawOurs(input) {
  const { result, ms } = timed(() => layOutLines(input));
  return { ms, boxes: result.nodes, lines: result.routes.map((route) => flatten(route, result.direction)) };
}

/** dagre takes no edge to a group, so such an edge goes to the group's first step, or comes from its last. */
function drawDagre({ nodes, edges }) {
  const graph = new dagre.graphlib.Graph({ compound: nodes.some(({ parent }) => parent >= 0), multigraph: true });
  graph.setGraph({});
  const stepOf = (node, find) => {
    const child = nodes[find](({ parent }) => parent === node);
    return child < 0 ? `n${node}` : stepOf(child, find);
  };
  nodes.forEach(({ width, height, parent }, index) => {
    graph.setNode(`n${index}`, { width, height });
    if (parent >= 0) graph.setParent(`n${index}`, `n${parent}`);
  });
  const ends = edges.map(({ from, to }, index) => ({
    v: stepOf(from, 'findLastIndex'),
    w: stepOf(to, 'findIndex'),
    name: `e${index}`,
  }));
  for (const end of ends) graph.setEdge(end, {});
  const { ms } = timed(() => dagre.layout(graph));
  const boxes = nodes
    .map((_, index) => graph.node(`n${index}`))
    .map(({ x, y, width, height }) => ({ x: x - width / 2, y: y - height / 2, width, height }));
  return { ms, boxes, lines: ends.map((end) => graph.edge(end).points) };
}

function compare(inputs) {
  const joined = inputs.map(withJunctions);
  const total = (draw, graphs) => {
    const sum = { ms: 0, overlaps: 0, through: 0, crossings: 0 };
    for (const input of graphs) {
      const { ms, boxes, lines } = draw(input);
      sum.ms += ms;
      sum.overlaps += countOverlaps(input, boxes);
      sum.through += countEdgesThroughNodes(input, boxes, lines);
      sum.crossings += countCrossings(input, lines);
    }
    return sum;
  };
  const [ours, theirs] = [total(drawOurs, joined), total(drawDagre, inputs)];
  const level = total(drawDagre, joined);
  const both = (key) => `${Math.round(ours[key])} / ${Math.round(theirs[key])}`;
  return {
    ms: both('ms'),
    overlaps: both('overlaps'),
    'edges through nodes': both('through'),
    crossings: both('crossings'),
    ratio: Number((ours.crossings / theirs.crossings).toFixed(2)),
    'if dagre has our junctions': `${level.crossings}: ${(ours.crossings / level.crossings).toFixed(2)}`,
  };
}

function growth(shape) {
  const inputs = [2000, 20_000].map((count) => generated(count, shape));
  const times = inputs.map(() => []);
  for (let run = 0; run < RUNS; run++)
    inputs.forEach((input, size) => void times[size].push(timed(() => layOut(input)).ms));
  const [small, large] = times.map((all) => all.sort((a, b) => a - b)[RUNS >> 1]);
  return {
    '2,000 steps, ms': Math.round(small),
    '20,000 steps, ms': Math.round(large),
    ratio: Number((large / small).toFixed(1)),
  };
}

function plansIn(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.flatMap((file) => {
    try {
      return [inputOf(readFileSync(join(file.parentPath, file.name), 'utf8'))];
    } catch (error) {
      console.log(`Left out ${file.name}: ${error.message}`);
      return [];
    }
  });
}

console.log('Growth (goal: at most 15)');
console.table(Object.fromEntries(['mixed', 'chain', 'fan'].map((shape) => [shape, growth(shape)])));

const quality = { '500 steps, 3 seeds': compare([1, 2, 3].map((seed) => generated(500, 'mixed', seed))) };
if (process.argv[2]) {
  const plans = plansIn(process.argv[2]);
  quality[`${plans.length} plan files`] = compare(plans);
}
console.log('Quality, Planhold / dagre (goal for crossings: at most 1.5 at 500 steps, 1.1 on real plans)');
console.table(quality);
