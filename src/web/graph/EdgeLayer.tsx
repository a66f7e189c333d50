import { memo, type ReactElement } from 'react';
import { edgeKey } from './decorations.ts';
import { type EdgeLook, type Emphasis, edgeLookOf } from './emphasis.ts';
import { clipRoute } from './layout/clip.ts';
import { svgPath, traceArrow, traceRoute } from './layout/trace.ts';
import type { Box, Direction, Route } from './layout/types.ts';
import { goesFar, indexesIn, type Scene } from './scene.ts';

interface EdgeProps extends EdgeLook {
  route: Route;
  direction: Direction;
  far: boolean;
  from: string | undefined;
  to: string | undefined;
}

const Edge = memo(function Edge({ route, direction, kind, tone, far, from, to }: EdgeProps): ReactElement {
  const line = svgPath((pen) => traceRoute(route, direction, pen));
  return (
    <g
      className="graph-edge"
      data-far={far || undefined}
      data-from={from}
      data-to={to}
      data-kind={kind}
      data-tone={tone}
    >
      {kind === 'implied' && <path className="graph-edge-bed" d={line} />}
      <path d={line} />
      <path d={svgPath((pen) => traceArrow(route, direction, pen))} />
    </g>
  );
});

/** Edges share lanes, so those that matter are drawn last. */
function heightOf({ tone, kind }: EdgeLook): number {
  const stated = kind === 'implied' ? 0 : 1;
  if (tone === 'plain' || tone === 'faded') return stated;
  return stated + (tone === 'lit' ? 2 : 4);
}

/** In a large fan thousands of edges cross the view along a few lanes. Each different line is drawn once. */
function edgesIn(scene: Scene, emphasis: Emphasis, area: Box): { index: number; route: Route; look: EdgeLook }[] {
  const drawn = new Set<string>();
  const edges = indexesIn(scene.routeBounds, area).flatMap((index) => {
    const whole = scene.layout.routes[index] ?? [];
    const route = clipRoute(whole, area);
    if (!route) return [];
    const look = edgeLookOf(scene, emphasis, index);
    if (route !== whole) {
      const line = `${look.kind} ${look.tone} ${route}`;
      if (drawn.has(line)) return [];
      drawn.add(line);
    }
    return { index, route, look };
  });
  return edges.sort((a, b) => heightOf(a.look) - heightOf(b.look));
}

/** The frames of open groups, and over them the edges, as far as they touch `area`. */
export function EdgeLayer({ scene, emphasis, area }: { scene: Scene; emphasis: Emphasis; area: Box }): ReactElement {
  const { graph, diagram, layout } = scene;
  const idOf = (uid: string): string | undefined => graph.steps[graph.positionOf.get(uid) ?? -1]?.id;
  const frames = indexesIn(layout.nodes, area).filter((index) => scene.openGroups.has(index));
  const edges = edgesIn(scene, emphasis, area);
  return (
    <svg className="graph-edges" aria-hidden="true">
      {frames.map((index) => {
        const { id, x, y, width, height } = layout.nodes[index] ?? {};
        const relation = emphasis.relatives?.relationOf(index);
        return <rect key={id} className="graph-frame" data-relation={relation} rx={12} {...{ x, y, width, height }} />;
      })}
      {edges.map(({ index, route, look }) => {
        const edge = diagram.edges[index];
        const [from = '', to = ''] = [edge?.from, edge?.to].map((node) => diagram.nodes[node ?? -1]?.id);
        const key = `${look.kind} ${edgeKey(from, to)}`;
        return (
          <Edge
            key={key}
            route={route}
            far={goesFar(scene, index)}
            direction={layout.direction}
            from={idOf(from)}
            to={idOf(to)}
            {...look}
          />
        );
      })}
    </svg>
  );
}
