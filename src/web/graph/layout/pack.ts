// Sets a scope's unconnected parts in rows, in the file's order, to fill a screen's shape.
import type { Component } from './component.ts';
import type { Point, Size } from './model.ts';
import type { Spacing } from './spacing.ts';

function moveTo(component: Component, corner: Point): void {
  const shift = { u: corner.u - component.u, v: corner.v - component.v };
  for (const block of component.blocks) {
    for (const item of block.items) {
      item.u += block.u + shift.u;
      item.v += block.v + shift.v;
    }
    for (const arc of block.outs) arc.wire.shift = shift;
  }
}

function shelve(components: Component[], breadth: number, gap: number): Size & { corners: Point[] } {
  const shelved = { along: 0, across: 0, corners: [] as Point[] };
  let [u, v] = [0, 0];
  for (const { along, across } of components) {
    if (v > 0 && v + across > breadth) [u, v] = [shelved.along + gap, 0];
    shelved.corners.push({ u, v });
    shelved.along = Math.max(shelved.along, u + along);
    shelved.across = Math.max(shelved.across, v + across);
    v += across + gap;
  }
  return shelved;
}

/** Moves every item and wire to its place in the scope, and returns the size of it all. */
export function pack(components: Component[], spacing: Spacing): Size {
  const gap = spacing.nodeGap;
  // Wires to the border need a clear run at both ends, so nothing is set before or after their part.
  const [bordering] = components.filter((component) => component.touchesBorder);
  const free = components.filter((component) => !component.touchesBorder);
  if (bordering) moveTo(bordering, { u: 0, v: 0 });
  const taken = bordering ? bordering.across + gap : 0;

  const area = free.reduce((sum, { along, across }) => sum + (along + gap) * (across + gap), 0);
  const ideal = Math.sqrt((area * spacing.screenAcross) / spacing.screenAlong);
  const screens = ({ along, across }: Size): number =>
    Math.max(along / spacing.screenAlong, (taken + across) / spacing.screenAcross);
  const best = [1, 0.8, 1.25, 0.5, 1.6, 2.5]
    .map((factor) => shelve(free, ideal * factor, gap))
    .reduce((first, other) => (screens(other) < screens(first) ? other : first));
  free.forEach((component, index) => {
    const { u = 0, v = 0 } = best.corners[index] ?? {};
    moveTo(component, { u, v: taken + v });
  });
  return {
    along: Math.max(best.along, bordering?.along ?? 0),
    across: free.length > 0 ? taken + best.across : (bordering?.across ?? 0),
  };
}
