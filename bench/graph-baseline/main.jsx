// A plan as React Flow's own guides would draw it, at given positions: /?steps=5000[&zoom=1]
import '@xyflow/react/style.css';
import { ReactFlow } from '@xyflow/react';
import { createRoot } from 'react-dom/client';

const query = new URLSearchParams(location.search);
const steps = await (await fetch(`/steps-${query.get('steps')}.json`)).json();
const edges = steps.flatMap(({ id, dependsOn }) =>
  dependsOn.map((source) => ({ id: `${source}>${id}`, source, target: id })),
);
const nodes = steps.map(({ id, title, x, y }) => ({ id, position: { x, y }, data: { label: title } }));
// The default least zoom, 0.5, could never show the whole graph.
const view = query.has('zoom') ? { minZoom: 0.2, fitViewOptions: { minZoom: 1, maxZoom: 1 } } : { minZoom: 0.001 };
createRoot(document.getElementById('root')).render(
  <ReactFlow defaultNodes={nodes} defaultEdges={edges} fitView {...view} />,
);
