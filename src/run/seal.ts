import type { RunState } from './run-state.ts';

const SEAL_EVERY = 500;

/** The last entry that may be sealed now, if sealing is due. An open call may still change. */
export function sealableUpTo({ open, lastSeq, sealed }: RunState, isTurnOver: boolean): number | undefined {
  const upTo = Math.min(lastSeq, ...Object.values(open).map(({ entry }) => entry.seq - 1));
  return upTo - sealed >= (isTurnOver ? 1 : SEAL_EVERY) ? upTo : undefined;
}
