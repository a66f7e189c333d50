// Sends a plan's trace to an OpenTelemetry collector when the plan ends.

import { setTimeout as sleep } from 'node:timers/promises';
import { outsideFetch } from '../../network/outside-fetch.ts';
import { retryAfterMs } from '../../network/retry-after.ts';
import type { PlanEvent } from '../../plan/events/events.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { isDemo } from '../../plan/record/demo-project.ts';
import { traceOf } from '../../plan/record/otlp.ts';
import { Recording } from '../../plan/record/recording.ts';
import { privateTextsOf } from '../plans/private-texts.ts';
import type { PlanServices } from '../plans/services.ts';
import { lengthOfAll } from '../worker/job.ts';
import { readLogOfJson } from './read-log.ts';
import { MASK_RECORD } from './record-jobs.ts';

export interface Collector {
  url: string;
  headers: Record<string, string>;
  service?: string;
  resource?: Record<string, string>;
}

const PAUSES_MS = [500, 5000, 30_000];
const LONGEST_PAUSE_MS = 600_000;
const TIMEOUT_MS = 10_000;
const WORTH_A_RETRY = new Set([429, 502, 503, 504]);

function isEnding({ type, data }: PlanEvent): boolean {
  return (
    type === 'plan_completed' || type === 'plan_cancelled' || (type === 'review_decided' && data.decision === 'reject')
  );
}

async function post({ url, headers }: Collector, body: string): Promise<void> {
  for (let tries = 0; ; tries += 1) {
    const request = { method: 'POST', body, headers: { ...headers, 'content-type': 'application/json' } };
    const response = await outsideFetch(url, {
      ...request,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(() => undefined);
    await response?.body?.cancel();
    if (response?.ok) return;
    const pause = PAUSES_MS[tries];
    if (pause === undefined || (response && !WORTH_A_RETRY.has(response.status)))
      throw new Error(response ? `The collector answered ${response.status}` : 'The collector did not answer');
    const asked = retryAfterMs(response?.headers) ?? 0;
    await sleep(Math.max(pause, Math.min(asked, LONGEST_PAUSE_MS)), undefined, { ref: false });
  }
}

export function sendTraces(
  { log, store, jobs }: PlanServices,
  collector: Collector,
  onError: (error: unknown) => void,
): void {
  async function send({ id, seq }: PlanState): Promise<void> {
    const { known } = await privateTextsOf({ store, jobs }, { id, seq });
    const stored = await readLogOfJson(store, id, seq);
    const { events, masked } = await jobs.run(lengthOfAll(stored), MASK_RECORD, stored, undefined, known);
    // A reopened plan was sent before. Send only the later spans, as a collector would keep duplicates.
    const afterSeq = events.filter(isEnding).at(-2)?.seq;
    await post(
      collector,
      JSON.stringify(
        traceOf(new Recording(events), { masked, service: collector.service, resource: collector.resource, afterSeq }),
      ),
    );
  }
  log.onCommit((state, events) => {
    if (state.outcome && !isDemo(state) && events.some(isEnding)) setImmediate(() => send(state).catch(onError));
  });
}
