// A run as about a dozen scenes: the goal, the turning points with the work between them, and the outcome.
import type { Recording } from '../recording.ts';
import { endingOf } from './ending.ts';
import { openingOf } from './opening.ts';
import type { Scene } from './scene.ts';
import { type TurningPoint, turningPointsOf } from './turning-points.ts';
import { type Deed, deedsOf, workScene } from './work.ts';

export const MOST_SCENES = 13;
const FEWEST_WORK_SCENES = 3;
/** Each further point with the same label counts for this much less, so that ten failures do not crowd out one decision. */
const REPEAT_PENALTY = 18;
const LIGHTEST_TOLD = 20;

function heaviest(points: readonly TurningPoint[], most: number): TurningPoint[] {
  const repeats = new Map<string, number>();
  const ranked = points
    .toSorted((one, other) => other.weight - one.weight)
    .map((point) => {
      const before = repeats.get(point.label) ?? 0;
      repeats.set(point.label, before + 1);
      return { point, weight: point.weight - before * REPEAT_PENALTY };
    })
    .filter(({ weight }) => weight >= LIGHTEST_TOLD)
    .sort((one, other) => other.weight - one.weight);
  const told = new Set(ranked.slice(0, most).map(({ point }) => point));
  return points.filter((point) => told.has(point));
}

const stepsIn = (deeds: readonly Deed[]): (string | null)[] => [...new Set(deeds.map(({ step }) => step))];

/** Cuts the work at each turning point, then joins or halves stretches until they suit the room. */
function stretchesOf(deeds: readonly Deed[], points: readonly Scene[], room: number): Deed[][] {
  const stretches: Deed[][] = [];
  let open: Deed[] = [];
  let next = 0;
  for (const deed of deeds) {
    const isCut = (points[next]?.position ?? Infinity) < deed.position;
    while ((points[next]?.position ?? Infinity) < deed.position) next += 1;
    if (isCut) {
      // A start alone is no news once the turning point tells what came of it.
      if (open.some(({ kind }) => kind !== 'started')) stretches.push(open);
      open = [];
    }
    open.push(deed);
  }
  const isPast = (points.at(-1)?.position ?? 0) > (open.at(-1)?.position ?? 0);
  if (open.some(({ kind }) => kind !== 'started' || !isPast)) stretches.push(open);

  while (stretches.length > Math.max(room, 1)) {
    // Work is told late rather than before it happened, so a stretch joins the next.
    const sizes = stretches.slice(0, -1).map((stretch) => stretch.length);
    const at = sizes.indexOf(Math.min(...sizes));
    stretches.splice(at, 2, stretches.slice(at, at + 2).flat());
  }
  while (stretches.length > 0 && stretches.length < Math.min(room, FEWEST_WORK_SCENES)) {
    const sizes = stretches.map((stretch) => stepsIn(stretch).length);
    const at = sizes.indexOf(Math.max(...sizes));
    const longest = stretches[at] ?? [];
    const steps = stepsIn(longest);
    if (steps.length < 4) break;
    const cut = longest.findIndex(({ step }) => step === steps[Math.ceil(steps.length / 2)]);
    if (!longest.slice(0, cut).some(({ kind }) => kind !== 'started')) break;
    stretches.splice(at, 1, longest.slice(0, cut), longest.slice(cut));
  }
  return stretches;
}

/** Calls that run side by side reach the log out of order, so a step shows as worked on only from its first call. */
function withoutLaterWork(scene: Scene, deeds: readonly Deed[]): Scene {
  if (!scene.steps) return scene;
  const seen = new Set(deeds.flatMap(({ position, step }) => (position <= scene.position ? step : [])));
  const later = new Set(deeds.map(({ step }) => step).filter((step) => !seen.has(step)));
  const rows = scene.steps.rows.map((row) =>
    row.look === 'worked' && later.has(row.uid) ? { ...row, look: 'pending' as const } : row,
  );
  return { ...scene, steps: { ...scene.steps, rows } };
}

export function scenesOf(recording: Recording): Scene[] {
  const [opening, ending] = [openingOf(recording), endingOf(recording)];
  const room = MOST_SCENES - opening.length - ending.length;
  const points = heaviest(turningPointsOf(recording), room - FEWEST_WORK_SCENES);
  const deeds = deedsOf(recording);
  const work = stretchesOf(deeds, points, room - points.length).map((stretch) => workScene(recording, stretch));
  const middle = [...work, ...points].sort((one, other) => one.position - other.position);
  return [...opening, ...middle.map((scene) => withoutLaterWork(scene, deeds)), ...ending];
}
