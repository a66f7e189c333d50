// Asks for a linked plan's log without the client, which comes with the app.
import { BASE_PATH, SERVER_URL } from '../session/address.ts';
import type { Session } from '../session/session.ts';
import { recall } from '../session/storage.ts';

/** The page waits for this request, so a dead line must not hold it for ever. */
const LONGEST_WAIT_MS = 10_000;
/** An answer that has begun gets longer, or a slow line would have to carry it twice. */
const LONGEST_DOWNLOAD_MS = 30_000;

export const linkedPlan = location.pathname.slice(BASE_PATH.length).match(/^\/plans\/(\w+)$/)?.[1];
const token = recall<Session>('session')?.token;

/** Undefined where there is no good answer. The page then asks for itself, and explains what is wrong. */
export async function requestEvents(after: number): Promise<Response | undefined> {
  if (!linkedPlan || !token) return undefined;
  const address = `${SERVER_URL}/api/v1/plans/${linkedPlan}/events?after=${after}`;
  const patience = new AbortController();
  const waiting = setTimeout(() => patience.abort(), LONGEST_WAIT_MS);
  const terms = { headers: { authorization: `Bearer ${token}` }, signal: patience.signal };
  const answer = await fetch(address, terms).catch(() => undefined);
  clearTimeout(waiting);
  setTimeout(() => patience.abort(), LONGEST_DOWNLOAD_MS);
  return answer?.ok ? answer : undefined;
}
