// What every chat service has in common.
import { retryAfterMs } from '../network/retry-after.ts';
import type { ChannelSettings } from '../plan/model/channel.ts';
import type { Masked } from '../plan/record/masking.ts';
import { MASK } from '../plan/text/secrets.ts';
import { maskedLine } from '../plan/views/call-asks.ts';
import type { Card } from './card.ts';

export interface ChatAddress {
  chat: string;
  thread?: string;
}

/** A message that was sent, and can be edited. */
export interface Posted {
  chat: string;
  id: string;
}

export interface ChatNotice {
  heading: string;
  lines: string[];
  link: string;
}

export type Message = { card: Masked<Card> } | { notice: Masked<ChatNotice> };

/** How much to omit after the service refused a message: 1 drops its styling and link, 2 also the plan's text. */
export type Plainness = 0 | 1 | 2;

export type Remedy =
  /** Try the same again, after `ms` if the service named a time. */
  | { next: 'retry'; ms?: number }
  | { next: 'post_anew' }
  | { next: 'move'; chat: string }
  | { next: 'simplify'; to: Plainness }
  /** Stop sending: a person must fix the settings. */
  | { next: 'stop' };

export class SendFailure extends Error {
  override readonly name = 'SendFailure';
  readonly remedy: Remedy;

  constructor(message: string, remedy: Remedy) {
    super(message);
    this.remedy = remedy;
  }

  /** The message with the secret masked, as a service may echo it. Safe to store and show. */
  maskedMessage(secret: string | undefined): string {
    return maskedLine(secret ? this.message.replaceAll(secret, MASK) : this.message, 500);
  }
}

export interface SendContext {
  settings: ChannelSettings;
  plainness: Plainness;
  signal: AbortSignal;
}

export interface ChatService {
  /** The least time between two calls to one chat, and between any two. */
  pace: { chatMs: number; anyMs: number };
  /** `idempotencyKey` is the same for each try of one message. */
  post(sending: SendContext, place: ChatAddress, message: Message, idempotencyKey: string): Promise<Posted>;
  edit(sending: SendContext, posted: Posted, card: Masked<Card>): Promise<void>;
}

export const CALL_TIMEOUT_MS = 15_000;

export interface Answer<Body> {
  status: number;
  body: Partial<Body>;
  retryAfterMs: number | undefined;
}

/** Follows no redirect, and never puts the address in an error: Telegram's holds the bot's token. */
export async function call<Body>(
  service: string,
  url: string,
  request: { method?: string; headers?: object; body: string },
  { settings, signal }: Pick<SendContext, 'settings' | 'signal'>,
): Promise<Answer<Body>> {
  // Loaded on first use, as most servers have no channel.
  const { outsideFetch } = await import('../network/outside-fetch.ts');
  // Before Node 22.16 a timeout signal that only `AbortSignal.any` holds can be collected before it fires.
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), CALL_TIMEOUT_MS);
  try {
    const response = await outsideFetch(url, {
      proxy: settings.proxy,
      method: request.method ?? 'POST',
      headers: { 'content-type': 'application/json; charset=utf-8', ...request.headers },
      body: request.body,
      redirect: 'manual',
      signal: AbortSignal.any([signal, timeout.signal]),
    });
    const body = await response.json().catch(() => undefined);
    return {
      status: response.status,
      body: body ?? {},
      retryAfterMs: retryAfterMs(response.headers) || undefined,
    };
  } catch (error) {
    const { cause } = error as { cause?: { code?: string } };
    const why = timeout.signal.aborted ? 'it did not answer in time' : (cause?.code ?? 'the call failed');
    throw new SendFailure(`${service} could not be reached (${why}).`, { next: 'retry' });
  } finally {
    clearTimeout(timer);
  }
}

export function baseOf({ url }: ChannelSettings, usual: string): string {
  return (url ?? usual).replace(/\/+$/, '');
}
