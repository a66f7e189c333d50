// A plan as React Flow's own guides would draw it: /?steps=500&layout=dagre|elk|d3-dag|given[&zoom=1]
import '@xyflow/react/style.css';
import { ReactFlow } from '@xyflow/react';
import { createRoot } from 'react-dom/client';

const SIZE = { width: 150, height: 40 };

/** Each gives the steps' positions, in order. */
const LAYOUTS = {
  given: async (steps) => steps.map(({ x, y }) => ({ x, y })),

  async dagre(steps, edges) {
    const { default: dagre } = await import('@dagrejs/dagre');
    const graph = new dagre.graphlib.Graph().setGraph({});
    for (const { id } of steps) graph.setNode(id, { ...SIZE });
    for (const { source, target } of edges) graph.setEdge(source, target, {});
    dagre.layout(graph);
    return steps.map(({ id }) => graph.node(id));
  },

  /** With the cheapest option for every phase. */
  async 'd3-dag'(steps) {
    const d3 = await import('d3-dag');
    const graph = d3.graphStratify().parentIds((step) => step.dependsOn)(steps);
    const sugiyama = d3.sugiyama().layering(d3.layeringLongestPath()).decross(d3.decrossDfs()).coord(d3.coordGreedy());
    sugiyama.nodeSize([SIZE.width, SIZE.height]).gap([20, 40])(graph);
    const placed = new Map([...graph.nodes()].map((node) => [node.data.id, node]));
    return steps.map(({ id }) => placed.get(id));
  },

  /** Likewise. */
  async elk(steps, edges) {
    const { default: Elk } = await import('elkjs/lib/elk.bundled.js');
    const { children } = await new Elk().layout({
      id: 'root',
      layoutOptions: {
        'elk.algorithm': 'layered',
        'elk.direction': 'DOWN',
        'elk.edgeRouting': 'POLYLINE',
        'elk.layered.thoroughness': '1',
        'elk.layered.layering.strategy': 'LONGEST_PATH_SOURCE',
        'elk.layered.crossingMinimization.greedySwitch.type': 'OFF',
        'elk.layered.nodePlacement.strategy': 'SIMPLE',
      },
      children: steps.map(({ id }) => ({ id, ...SIZE })),
      edges: edges.map(({ id, source, target }) => ({ id, sources: [source], targets: [target] })),
    });
    return children;
  },
};

const query = new URLSearchParams(location.search);
const steps = await (await fetch(`/steps-${query.get('steps')}.json`)).json();
const edges = steps.flatMap(({ id, dependsOn }) =>
  dependsOn.map((source) => ({ id: `${source}>${id}`, source, target: id })),
);
const positions = await LAYOUTS[query.get('layout')](steps, edges);
const nodes = steps.map(({ id, title }, index) => ({
  id,
  position: { x: positions[index].x, y: positions[index].y },
  data: { label: title },
}));
// The default least zoom, 0.5, could never show the whole graph.
const view = query.has('zoom') ? { minZoom: 0.2, fitViewOptions: { minZoom: 1, maxZoom: 1 } } : { minZoom: 0.001 };
createRoot(document.getElementById('root')).render(
  <ReactFlow defaultNodes={nodes} defaultEdges={edges} fitView {...view} />,
);
