import type { Uncovered } from '../../../plan/api/changes.ts';
import { counted, listed } from '../../../plan/text/wording.ts';

export function uncoveredLines({ uncovered, gaps }: Uncovered): string[] {
  return [
    ...gaps.map(({ calls, reason }) => `No checkpoint for ${counted(calls, 'call')}. ${reason}`),
    ...(uncovered.length > 0 ? [`Not in any checkpoint: ${listed(uncovered, 20)}.`] : []),
  ];
}
