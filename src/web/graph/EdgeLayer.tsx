import { memo, type ReactElement } from 'react';
import { edgeKey } from './decorations.ts';
import { type EdgeLook, type Emphasis, edgeLookOf } from './emphasis.ts';
import { boundsOfRoute, svgPath, traceArrow, traceRoute } from './layout/trace.ts';
import type { Box, Direction, Route } from './layout/types.ts';
import { indexesIn, type Scene } from './scene.ts';

/** An edge that goes further across the flow than this mostly passes by, so it is drawn lighter. */
const FAR = 1200;

interface EdgeProps extends EdgeLook {
  route: Route;
  direction: Direction;
  from: string | undefined;
  to: string | undefined;
}

const Edge = memo(function Edge({ route, direction, kind, tone, from, to }: EdgeProps): ReactElement {
  const { width, height } = boundsOfRoute(route);
  const far = (direction === 'down' ? width : height) > FAR;
  return (
    <g
      className="graph-edge"
      data-far={far || undefined}
      data-from={from}
      data-to={to}
      data-kind={kind}
      data-tone={tone}
    >
      <path d={svgPath((pen) => traceRoute(route, direction, pen))} />
      <path d={svgPath((pen) => traceArrow(route, direction, pen))} />
    </g>
  );
});

/** Edges share lanes, so those that matter are drawn last. */
function heightOf({ tone }: EdgeLook): number {
  if (tone === 'plain' || tone === 'faded') return 0;
  return tone === 'lit' ? 1 : 2;
}

/** The frames of open groups, and over them the edges, as far as they touch `area`. */
export function EdgeLayer({ scene, emphasis, area }: { scene: Scene; emphasis: Emphasis; area: Box }): ReactElement {
  const { graph, diagram, layout } = scene;
  const idOf = (uid: string): string | undefined => graph.steps[graph.positionOf.get(uid) ?? -1]?.id;
  const frames = indexesIn(layout.nodes, area).filter((index) => scene.openGroups.has(index));
  const edges = indexesIn(scene.routeBounds, area)
    .map((index) => ({ index, look: edgeLookOf(scene, emphasis, index) }))
    .sort((a, b) => heightOf(a.look) - heightOf(b.look));
  return (
    <svg className="graph-edges" aria-hidden="true">
      {frames.map((index) => {
        const { id, x, y, width, height } = layout.nodes[index] ?? {};
        const relation = emphasis.relatives?.relationOf(index);
        return <rect key={id} className="graph-frame" data-relation={relation} rx={12} {...{ x, y, width, height }} />;
      })}
      {edges.map(({ index, look }) => {
        const edge = diagram.edges[index];
        const [from = '', to = ''] = [edge?.from, edge?.to].map((node) => diagram.nodes[node ?? -1]?.id);
        const route = layout.routes[index] ?? [];
        const key = `${look.kind} ${edgeKey(from, to)}`;
        return <Edge key={key} route={route} direction={layout.direction} from={idOf(from)} to={idOf(to)} {...look} />;
      })}
    </svg>
  );
}
