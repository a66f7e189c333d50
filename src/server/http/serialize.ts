// Writes answers as JSON. A plan of many steps goes out in pieces, so that other requests are answered in between.
import { Readable } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';

const MOST_STEPS_AT_ONCE = 2000;
const STEPS_PER_PIECE = 100;

async function* inPieces({ steps, ...fields }: { steps: unknown[] }): AsyncGenerator<string> {
  yield JSON.stringify({ ...fields, steps: [] }).slice(0, -2);
  for (let at = 0; at < steps.length; at += STEPS_PER_PIECE) {
    await nextTurn();
    yield `${at > 0 ? ',' : ''}${JSON.stringify(steps.slice(at, at + STEPS_PER_PIECE)).slice(1, -1)}`;
  }
  yield ']}';
}

export function serialize(answer: unknown): string {
  const plan = answer as { steps: unknown[] } | null;
  if (!Array.isArray(plan?.steps) || plan.steps.length <= MOST_STEPS_AT_ONCE) return JSON.stringify(answer);
  // Fastify sends a stream from a serializer as it does one from a handler, although its types ask for a string.
  return Readable.from(inPieces(plan), { objectMode: false }) as never;
}
