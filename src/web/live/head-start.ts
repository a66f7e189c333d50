// A script of its own on a link to a plan. It is small, so it runs while the app is still being fetched and compiled:
// by the time that React starts, the plan is read, folded and laid out.
import { prepareScene } from '../graph/scene-job.ts';
import { startSpareWorker } from '../graph/worker-job.ts';
import { narrowScreen } from '../ui/narrow-screen.ts';
import { type EventPage, PlanLog } from './plan-log.ts';
import { linkedPlan, requestEvents } from './request-events.ts';

/** A log this long is most likely a plan that will be laid out in a worker. */
const LARGE_BYTES = 250_000;

const params = new URLSearchParams(location.search);
const showsGraph = (params.get('view') ?? (narrowScreen.matches ? 'list' : 'graph')) === 'graph';
const log = new PlanLog();
let isRead = false;
let pages = 0;

async function prepare(): Promise<void> {
  if (log.state && showsGraph) await prepareScene(log.state, params.get('step'));
}

async function pageAfter(seq: number): Promise<EventPage> {
  pages += 1;
  const request = (pages === 1 && window.firstRequest) || requestEvents(seq);
  // The rest of a long log seldom changes the plan's shape.
  if (pages === 2) prepare().catch(() => undefined);
  const answer = await request;
  if (!answer) throw new Error('The log could not be read');
  if (pages === 1 && showsGraph && Number(answer.headers.get('content-length')) > LARGE_BYTES) startSpareWorker();
  return answer.json();
}

/** Never fails: the page then reads the log for itself. */
export const headStart: Promise<void> = log
  .catchUp(pageAfter)
  .then(() => {
    isRead = true;
  })
  .catch(() => undefined);

/** Settles when the plan is laid out, or will not be. Until then, whatever else runs slows the worker. */
export const firstScene: Promise<void> = headStart.then(() => (isRead ? prepare() : undefined)).catch(() => undefined);

let isSpent = false;

/** The linked plan's log, if it has come and no page has followed it yet. */
export function earlyLog(plan: string): PlanLog | undefined {
  return plan === linkedPlan && isRead && !isSpent ? log : undefined;
}

/** From here on the early log would be out of date, or somebody else's. */
export function spendHeadStart(): void {
  isSpent = true;
}
