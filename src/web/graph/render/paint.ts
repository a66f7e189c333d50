// Draws a scene on a canvas: the overview of a large plan, and the minimap.

import { routesIn } from '../layout/route-bounds.ts';
import { CARD, GROUP_HEADER } from '../layout/spacing.ts';
import { traceRoute } from '../layout/trace.ts';
import type { Box } from '../layout/types.ts';
import { type EdgeLook, edgeLookOf } from '../scene/emphasis.ts';
import { goesFar, grown, indexesIn } from '../scene/scene.ts';
import type { View } from '../scene/view-store.ts';
import type { ColourRole, Colours } from './colours.ts';
import { isFlagged, type StepLook, stepLookOf, titleOf } from './step-look.ts';

export interface Surface {
  /** Set up to take the scene's coordinates. */
  context: CanvasRenderingContext2D;
  colours: Colours;
  /** The length in the scene of one pixel on the screen. */
  pixel: number;
  /** True for the minimap, which has no edges, no text and smaller markers. */
  sketch: boolean;
}

/** How far, in screen pixels, a node's paint may reach past its box. */
export const SPILL = 9;
/** The card width on screen from which each detail is drawn. */
const WIDTH_FOR = { outline: 22, id: 44, title: 84 };

const EDGE_COLOURS: Record<EdgeLook['tone'], ColourRole> = {
  faded: 'line',
  plain: 'line-strong',
  lit: 'accent',
  direct: 'accent',
  accent: 'accent',
  done: 'done',
  caution: 'caution',
  danger: 'danger',
  cycle: 'danger',
};

function paintEdges({ context, colours, pixel }: Surface, { scene, emphasis }: View, area: Box): void {
  const { routes, direction } = scene.layout;
  const tiny = CARD.width / pixel < WIDTH_FOR.outline;
  const edges = routesIn(scene.routeBounds, area).map((index) => {
    const { kind, tone } = edgeLookOf(scene, emphasis, index);
    return { index, kind, tone: tone === 'plain' && goesFar(scene, index) ? 'faded' : tone };
  });
  // Just under a device pixel, where the canvas has a far quicker way to draw a line.
  context.lineWidth = 0.99 / context.getTransform().a;
  for (const [tone, role] of Object.entries(EDGE_COLOURS)) {
    context.strokeStyle = colours[role];
    context.globalAlpha = tone === 'lit' || (tiny && (tone === 'plain' || tone === 'faded')) ? 0.4 : 1;
    for (const dashed of [false, true]) {
      context.setLineDash(dashed ? [3 * pixel, 3 * pixel] : []);
      context.beginPath();
      for (const edge of edges) {
        if (edge.tone !== tone || (edge.kind === 'implied' && !tiny) !== dashed) continue;
        const route = routes[edge.index] ?? [];
        if (!tiny) traceRoute(route, direction, context);
        else
          for (let at = 0; at < route.length; at += 2)
            context[at === 0 ? 'moveTo' : 'lineTo'](route[at] ?? 0, route[at + 1] ?? 0);
      }
      context.stroke();
    }
  }
  context.setLineDash([]);
  context.globalAlpha = 1;
}

function colourOf({ run, irreversible, replaced, seen }: StepLook): 'running' | 'done' | 'danger' | 'caution' | null {
  if (run.status === 'failed' && !replaced) return 'danger';
  if (run.status === 'in_progress' || seen) return 'running';
  if (run.status === 'completed') return 'done';
  return irreversible > 0 && run.status === 'pending' ? 'caution' : null;
}

function paintLabel({ context, colours, pixel }: Surface, { x, y, width, height }: Box, text: string): void {
  const room = width - 10 * pixel;
  let shown = [...text.slice(0, Math.ceil(room / pixel / 4))];
  const whole = shown.join('') === text && context.measureText(text).width <= room;
  if (!whole) shown = shown.slice(0, Math.floor((shown.length * room) / context.measureText(shown.join('')).width) - 1);
  context.fillStyle = colours.ink;
  context.fillText(whole ? text : `${shown.join('')}…`, x + 5 * pixel, y + height / 2, room);
}

function paintCard(surface: Surface, box: Box, look: StepLook): void {
  const { context, colours, pixel, sketch } = surface;
  const { x, y, width, height } = box;
  const colour = look.decoration?.tone ?? colourOf(look);
  const lit = look.relation !== undefined && look.relation !== 'unrelated';
  context.globalAlpha = look.decoration?.dimmed ? 0.3 : 1;
  if (sketch || width / pixel < WIDTH_FOR.outline) {
    if (!colour || colour === 'done') context.globalAlpha *= lit || colour ? 0.6 : 0.4;
    context.fillStyle = colours[colour ?? (lit ? 'accent' : 'muted')];
    context.fillRect(x, y, width, height);
    return;
  }
  context.fillStyle = colours[colour && colour !== 'accent' ? (`${colour}-soft` as const) : 'surface'];
  context.strokeStyle = colours[colour ?? (lit ? 'accent' : 'line-strong')];
  context.beginPath();
  context.roundRect(x, y, width, height, 10);
  context.fill();
  context.stroke();
  const { id } = look.content;
  if (width / pixel >= WIDTH_FOR.id)
    paintLabel(surface, box, width / pixel >= WIDTH_FOR.title ? `${id}  ${titleOf(look)}` : id);
}

function hasFailed({ run, replaced }: StepLook): boolean {
  return run.progress ? run.progress.failed > 0 : run.status === 'failed' && !replaced;
}

/** Marks that keep their size at any zoom, and differ in shape as well as colour: ▲ irreversible, ✕ failed, ◉ running. */
function paintMarkers({ context, colours, pixel, sketch }: Surface, box: Box, look: StepLook): void {
  const { run, irreversible, relation, findings } = look;
  const radius = (sketch ? 2.5 : 6.5) * pixel;
  const roomy = !sketch && box.width / pixel >= WIDTH_FOR.outline;
  const [x, y] = roomy ? [box.x + box.width - radius, box.y] : [box.x + box.width / 2, box.y + box.height / 2];
  const shape = (role: ColourRole, trace: () => void): void => {
    context.beginPath();
    trace();
    context.fillStyle = colours[role];
    context.fill();
  };
  const disc = (role: ColourRole, size: number): void =>
    shape(role, () => context.arc(x, y, size * radius, 0, 2 * Math.PI));
  const failed = hasFailed(look);
  const running = run.progress ? run.progress.running > 0 : run.status === 'in_progress';

  if (irreversible > 0) {
    const left = roomy && (failed || running) ? x - 2.4 * radius : x;
    const size = (!roomy && (failed || running) ? 1.6 : 1.1) * radius;
    shape('hazard', () => {
      context.moveTo(left, y - size);
      context.lineTo(left + size, y + 0.8 * size);
      context.lineTo(left - size, y + 0.8 * size);
      context.closePath();
    });
    context.strokeStyle = colours['on-hazard'];
    if (!sketch) context.stroke();
  }
  if (failed || isFlagged(look) || findings?.[0]?.severity === 'error') {
    disc('danger', 1);
    const arm = 0.42 * radius;
    context.beginPath();
    for (const side of failed ? [-arm, arm] : [0]) {
      context.moveTo(x - side, y - arm);
      context.lineTo(x + side, y + arm);
    }
    context.strokeStyle = colours.surface;
    if (!sketch) context.stroke();
  } else if (running) {
    disc('running', 1);
    disc('surface', 0.7);
    disc('running', 0.45);
  }
  if (relation === 'chosen' || look.asks) {
    const ring = grown(box, (sketch ? 1.5 : 4) * pixel);
    context.beginPath();
    context.roundRect(ring.x, ring.y, ring.width, ring.height, 4 * pixel);
    context.strokeStyle = colours[relation === 'chosen' ? 'accent' : 'caution'];
    context.stroke();
  }
}

function needsMarker(look: StepLook): boolean {
  const { status } = look.run;
  if (status === 'failed' || status === 'in_progress' || look.relation === 'chosen') return true;
  return look.irreversible > 0 || look.findings !== undefined || isFlagged(look);
}

/** Paints whatever shows within `area`. */
export function paint(surface: Surface, view: View, area: Box): void {
  const { context, colours, pixel, sketch } = surface;
  const { layout, openGroups } = view.scene;
  const cards: { box: Box; look: StepLook }[] = [];
  const frames: typeof cards = [];
  for (const index of indexesIn(layout.nodes, grown(area, SPILL * pixel))) {
    const box = layout.nodes[index];
    const look = box && stepLookOf(view, box.id);
    if (look) (openGroups.has(index) ? frames : cards).push({ box, look });
  }
  if (!sketch) paintEdges(surface, view, grown(area, pixel));

  context.font = `500 ${10.5 * pixel}px ${colours.font}`;
  context.textBaseline = 'middle';
  context.lineWidth = pixel;
  for (const { box, look } of frames) {
    context.strokeStyle = colours[look.relation === 'chosen' ? 'accent' : sketch ? 'line' : 'line-strong'];
    context.strokeRect(box.x, box.y, box.width, box.height);
    const header = { ...box, height: Math.max(GROUP_HEADER, 14 * pixel) };
    if (!sketch && box.width / pixel >= WIDTH_FOR.id)
      paintLabel(surface, header, `${look.content.id}  ${titleOf(look)}`);
  }
  for (const { box, look } of cards) paintCard(surface, box, look);
  context.globalAlpha = 1;
  context.lineWidth = 1.5 * pixel;
  context.lineJoin = 'round';
  // Paint failures last, so that they stay on top where markers overlap.
  const markers = cards.filter(({ look }) => needsMarker(look));
  markers.sort((a, b) => Number(hasFailed(a.look)) - Number(hasFailed(b.look)));
  for (const { box, look } of markers) paintMarkers(surface, box, look);
}
