// Signed webhooks, by the Standard Webhooks specification.

import { createHmac } from 'node:crypto';
import type { PlanEvent } from '../plan/events/events.ts';
import { EVENT_TRAITS } from '../plan/events/traits.ts';
import type { ChannelSettings } from '../plan/model/channel.ts';
import { findContent } from '../plan/model/graph.ts';
import type { PlanState } from '../plan/model/state.ts';
import { Line, type Masked, maskedMessage } from '../plan/record/masking.ts';
import type { PrivateTexts } from '../plan/record/private-texts.ts';
import { call, SendFailure } from './service.ts';

export interface Webhook {
  /** The same on each try, so that a receiver can drop repeats. */
  id: string;
  payload: { type: string; timestamp: string; data: Masked<object> };
}

export function webhookFor(event: PlanEvent, state: PlanState, url: string, known: PrivateTexts): Webhook | undefined {
  const type = EVENT_TRAITS[event.type].webhook;
  if (!type) return undefined;
  const { step: uid, decision, comment, reason, action } = event.data as Record<string, string | null | undefined>;
  const step = uid ? findContent(state.graph, uid) : undefined;
  const said = comment ?? reason;
  const draft = {
    plan: { id: state.id, title: new Line(state.content.fields.title, 200), project: state.project },
    event: event.type,
    seq: event.seq,
    actor: event.actor,
    step: step && { id: new Line(step.id, 200), uid, title: new Line(step.title, 200) },
    decision,
    action: action ? new Line(action, 2000) : undefined,
    text: said ? new Line(said, 2000) : undefined,
  };
  const masked = maskedMessage(draft, {}, known);
  const data = { ...masked, plan: { ...masked.plan, url } };
  return { id: `msg_${state.id}_${event.seq}`, payload: { type, timestamp: event.at, data } };
}

export async function sendWebhook(
  settings: ChannelSettings,
  { id, payload }: Webhook,
  signal: AbortSignal,
): Promise<void> {
  const { url = '', secret = '' } = settings;
  const body = JSON.stringify(payload);
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.replace(/^whsec_/, ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  const headers = { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` };
  const { status, retryAfterMs } = await call('The receiver', url, { headers, body }, { settings, signal });
  if (status >= 200 && status < 300) return;
  if (status === 410)
    throw new SendFailure('The receiver said that it is gone. Save the channel again to resume sending.', {
      next: 'stop',
    });
  const slowDown = [429, 502, 504].includes(status) ? (retryAfterMs ?? 5000) : undefined;
  throw new SendFailure(`The receiver answered ${status}.`, { next: 'retry', ms: slowDown });
}
