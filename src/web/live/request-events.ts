// Asks for a linked plan's log without the client, which comes with the app.
import { BASE_PATH, SERVER_URL } from '../session/address.ts';
import type { Session } from '../session/session.ts';
import { recall } from '../session/storage.ts';

/** The page waits for this request, so a dead line must not hold it for ever. */
const LONGEST_WAIT_MS = 10_000;

export const linkedPlan = location.pathname.slice(BASE_PATH.length).match(/^\/plans\/(\w+)$/)?.[1];
const token = recall<Session>('session')?.token;

/** Undefined where there is no good answer. The page then asks for itself, and explains what is wrong. */
export async function requestEvents(after: number): Promise<Response | undefined> {
  if (!linkedPlan || !token) return undefined;
  const address = `${SERVER_URL}/api/v1/plans/${linkedPlan}/events?after=${after}`;
  const terms = { headers: { authorization: `Bearer ${token}` }, signal: AbortSignal.timeout(LONGEST_WAIT_MS) };
  const answer = await fetch(address, terms).catch(() => undefined);
  return answer?.ok ? answer : undefined;
}
