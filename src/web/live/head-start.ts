// A script of its own on a link to a plan. It is small, so it runs while the app is still being fetched and compiled:
// by the time that React starts, the plan is read, folded and laid out.
import { prepareScene } from '../graph/scene-job.ts';
import { BASE_PATH, SERVER_URL } from '../session/address.ts';
import type { Session } from '../session/session.ts';
import { recall } from '../session/storage.ts';
import { narrowScreen } from '../ui/narrow-screen.ts';
import { type EventPage, PlanLog } from './plan-log.ts';

const linked = location.pathname.slice(BASE_PATH.length).match(/^\/plans\/(\w+)$/)?.[1];
const token = recall<Session>('session')?.token;
const log = new PlanLog();
let isRead = false;

async function pageAfter(seq: number): Promise<EventPage> {
  const answer = await fetch(`${SERVER_URL}/api/v1/plans/${linked}/events?after=${seq}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  if (!answer.ok) throw new Error(answer.statusText);
  return answer.json();
}

async function read(): Promise<void> {
  await log.catchUp(pageAfter);
  isRead = true;
  const params = new URLSearchParams(location.search);
  const view = params.get('view') ?? (narrowScreen.matches ? 'list' : 'graph');
  if (log.state && view === 'graph') prepareScene(log.state, params.get('step'));
}

/** Never fails: the page asks again, and explains what is wrong. */
export const headStart: Promise<void> = linked && token ? read().catch(() => undefined) : Promise.resolve();

let isSpent = false;

/** The linked plan's log, if it has come and no page has followed it yet. */
export function earlyLog(plan: string): PlanLog | undefined {
  return plan === linked && isRead && !isSpent ? log : undefined;
}

/** From here on the early log would be out of date, or somebody else's. */
export function spendHeadStart(): void {
  isSpent = true;
}
