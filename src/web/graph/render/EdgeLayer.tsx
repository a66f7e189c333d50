import { memo, type ReactElement } from 'react';
import { clipRoute } from '../layout/clip.ts';
import { routesIn } from '../layout/route-bounds.ts';
import { svgPath, traceArrow, traceRoute } from '../layout/trace.ts';
import type { Box, Direction, Route } from '../layout/types.ts';
import { edgeKey } from '../scene/decorations.ts';
import { type EdgeLook, type Emphasis, edgeLookOf } from '../scene/emphasis.ts';
import { goesFar, indexesIn, type Scene } from '../scene/scene.ts';

interface EdgeProps extends EdgeLook {
  /** One edge's route, or several that are drawn as one. */
  routes: Route[];
  direction: Direction;
  far: boolean;
  from?: string;
  to?: string;
}

function Lines({ routes, direction, kind, tone, far, from, to }: EdgeProps): ReactElement {
  const pathOf = (trace: typeof traceRoute): string =>
    svgPath((pen) => {
      for (const route of routes) trace(route, direction, pen);
    });
  const line = pathOf(traceRoute);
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
      <path d={pathOf(traceArrow)} />
    </g>
  );
}

const Edge = memo(function Edge({ route, ...rest }: Omit<EdgeProps, 'routes'> & { route: Route }): ReactElement {
  return <Lines routes={[route]} {...rest} />;
});

/** Edges share lanes, so highlighted ones are drawn last, on top. */
function heightOf({ tone, kind }: EdgeLook): number {
  const stated = kind === 'implied' ? 0 : 1;
  if (tone === 'plain' || tone === 'faded') return stated;
  return stated + (tone === 'lit' ? 2 : 4);
}

/** In a large fan thousands of edges cross the view along a few lanes. Each different line is drawn once. */
function edgesIn(scene: Scene, emphasis: Emphasis, area: Box): { index: number; route: Route; look: EdgeLook }[] {
  const drawn = new Set<string>();
  const edges = routesIn(scene.routeBounds, area).flatMap((index) => {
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
  const inView = edgesIn(scene, emphasis, area);
  // Most edges of a large plan only pass by, and all look the same.
  const passes = ({ index, look }: (typeof inView)[number]): boolean =>
    look.kind === 'stated' && (look.tone === 'plain' || look.tone === 'faded') && goesFar(scene, index);
  const passing = inView.filter(passes).map(({ route }) => route);
  const edges = inView.filter((edge) => !passes(edge));
  return (
    <svg className="graph-edges" aria-hidden="true">
      {frames.map((index) => {
        const { id, x, y, width, height } = layout.nodes[index] ?? {};
        const relation = emphasis.relatives?.relationOf(index);
        return <rect key={id} className="graph-frame" data-relation={relation} rx={12} {...{ x, y, width, height }} />;
      })}
      {passing.length > 0 && <Lines routes={passing} direction={layout.direction} kind="stated" tone="plain" far />}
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
