// The graph as an SVG file that needs no style sheet, font or script, and as a PNG of that.

import { runOf } from '../../../plan/model/runs.ts';
import type { PlanState } from '../../../plan/model/state.ts';
import { asksToBeChecked, seenOf } from '../../../plan/views/run-view.ts';
import { diagramOf } from '../../graph/layout/diagram.ts';
import { layOut } from '../../graph/layout/index.ts';
import { svgPath, traceArrow, traceRoute } from '../../graph/layout/trace.ts';
import { statusWordOf } from '../../graph/render/step-look.ts';

const MARGIN = 32;
const HEADING = 56;
const [INK, MUTED, LINE, EDGE, HAZARD] = ['#191a20', '#5d606e', '#c3c4cd', '#8b8d9a', '#f2ae33'];
const COLOURS = { pending: MUTED, in_progress: '#0b68c4', completed: '#16794a', failed: '#c42b36', cancelled: MUTED };
/** What browsers allow a canvas. */
const [LONGEST_SIDE, MOST_PIXELS] = [16_000, 16_000_000];

function text(x: number, y: number, words: string, attributes: string): string {
  const safe = words
    .replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, ' ')
    .replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  return `<text x="${x}" y="${y}" ${attributes}>${safe}</text>`;
}

/** Widths are estimated, as the reader's font is not known. Wide scripts count double. */
function wrapped(words: string, columns: number, most: number): string[] {
  const width = (part: string): number => part.length + (part.match(/[\u1100-\ud7ff\uf900-\uffef]/g)?.length ?? 0);
  const lines = [''];
  for (const piece of words.match(/[!-\u10ff]{1,20}\s*|./gsu) ?? []) {
    if (width((lines.at(-1) + piece).trimEnd()) <= columns) lines[lines.length - 1] += piece;
    else if (lines.length < most) lines.push(piece);
    else return lines.with(-1, `${lines.at(-1)?.trimEnd()}…`);
  }
  return lines;
}

/** The word that the step's card has on the page. */
function wordFor(state: PlanState, uid: string): string {
  const [run, seen] = [runOf(state, uid), seenOf(state, uid, null)];
  return statusWordOf({
    run,
    seen,
    asks: state.requests.some(({ step }) => step === uid),
    replaced: state.graph.replacedBy.has(uid),
    isUntouched: !seen && run.status === 'pending' && asksToBeChecked(state),
  });
}

/** `state` is already masked. */
export function graphSvg(state: PlanState): { svg: string; width: number; height: number } {
  const diagram = diagramOf(state.graph, new Set());
  const { bounds, nodes, routes, direction } = layOut({ ...diagram, direction: 'auto' });
  const [frames, cards]: [string[], string[]] = [[], []];
  nodes.forEach(({ id: uid, x, y, width, height }, position) => {
    const { id = '', title = '', tool } = state.content.steps[position] ?? {};
    const { status, progress } = runOf(state, uid);
    const box = `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="8"`;
    const columns = Math.floor((width - 28) / 6.9);
    if (progress) {
      const name = wrapped(`${id} ${title}`, columns, 1).join('');
      frames.push(
        `${box} fill="#000" fill-opacity=".025" stroke="${LINE}"/>`,
        text(x + 14, y + 24, name, 'font-weight="600"'),
      );
      return;
    }
    const irreversible = state.content.steps[position]?.irreversible;
    const word = wordFor(state, uid);
    const small = (colour: string): string => `font-size="11" fill="${colour}"`;
    cards.push(
      `${box} fill="#fff" stroke="${irreversible ? HAZARD : status === 'pending' ? LINE : COLOURS[status]}" stroke-width="${irreversible ? 3 : 1}"/>`,
      text(
        x + 14,
        y + 20,
        wrapped(
          [id, irreversible ? 'Irreversible' : tool].filter(Boolean).join(' · '),
          Math.max(columns - word.length, 4),
          1,
        ).join(''),
        small(irreversible ? '#975500' : MUTED),
      ),
      text(x + width - 14, y + 20, word, `${small(COLOURS[status])} font-weight="600" text-anchor="end"`),
      ...wrapped(title, columns, 2).map((line, row) => text(x + 14, y + 40 + 16 * row, line, 'font-weight="500"')),
    );
  });
  const edges = routes.map((route, position) => {
    const { implied, replaces } = diagram.edges[position] ?? {};
    const dashes = implied || replaces ? ` stroke-dasharray="${replaces ? '2 3' : '5 4'}"` : '';
    const [line, arrow] = [traceRoute, traceArrow].map((trace) => svgPath((pen) => trace(route, direction, pen)));
    return `<path d="${line}" fill="none" stroke="${EDGE}"${dashes}/><path d="${arrow}" fill="${EDGE}"/>`;
  });
  const [width, height] = [
    Math.ceil(Math.max(bounds.width, 420) + 2 * MARGIN),
    Math.ceil(bounds.height + 2 * MARGIN + HEADING),
  ];
  const parts = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Inter, system-ui, sans-serif" font-size="13" fill="${INK}">`,
    '<rect width="100%" height="100%" fill="#f7f7f8"/>',
    text(
      MARGIN,
      MARGIN + 10,
      wrapped(state.content.fields.title, (width - 2 * MARGIN) / 9.5, 1).join(''),
      'font-size="17" font-weight="600"',
    ),
    text(MARGIN, MARGIN + 30, `Revision ${state.revision}, after event ${state.seq}.`, `fill="${MUTED}"`),
    `<g transform="translate(${MARGIN - bounds.x} ${MARGIN + HEADING - bounds.y})">`,
  ];
  return { svg: [...parts, ...frames, ...edges, ...cards, '</g></svg>\n'].join('\n'), width, height };
}

export async function graphPng(state: PlanState): Promise<Blob> {
  const { svg, width, height } = graphSvg(state);
  const scale = Math.min(2, LONGEST_SIDE / Math.max(width, height), Math.sqrt(MOST_PIXELS / (width * height)));
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const canvas = new OffscreenCanvas(Math.ceil(width * scale), Math.ceil(height * scale));
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
