// The live stream. It is a WebSocket because browsers allow only six HTTP connections to an origin.
import type { FastifyRequest } from 'fastify';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import { LIVE_UNAUTHORIZED, type LiveMessage, type LiveRequest } from '../../plan/api/live.ts';
import type { RecordedEvent } from '../../plan/events/events.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { summaryOf } from '../../plan/views/summary.ts';
import { sha256 } from '../../store/chain.ts';
import type { Revocation } from '../auth/access.ts';
import { planNotFound } from '../plans/plan-log.ts';
import { readPage } from '../records/read-log.ts';
import { nameField } from './fields.ts';
import { summaryResponse } from './helpers.ts';
import type { ApiRouter, Services } from './services.ts';

const HELLO_WITHIN_MS = 10_000;
/** Keeps proxies from closing a quiet stream. */
const PING_EVERY_MS = 45_000;
/** Past this, nothing more is sent until the page has read what it has. */
const MAX_UNSENT_BYTES = 256 * 1024;
/** A page that reads more slowly, or falls this many changes behind, is cut off. It catches up when it returns. */
const READ_WITHIN_MS = 30_000;
const BYTES_READ_A_MS = 50;
const MAX_QUEUED_TASKS = 1000;

/** A commit's events are serialized once, however many pages watch. */
const frames = new WeakMap<RecordedEvent[], Buffer>();

function frameOf(message: LiveMessage): Buffer | string {
  if (message.type !== 'events') return JSON.stringify(message);
  const frame = frames.get(message.events) ?? Buffer.from(JSON.stringify(message));
  frames.set(message.events, frame);
  return frame;
}

const requestSchema: z.ZodType<LiveRequest> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('hello'), token: z.string() }),
  z.object({ type: z.literal('watch'), plan: nameField, after: z.int32().min(0) }),
  z.object({ type: z.literal('ping') }),
  z.object({ type: z.literal('unwatch'), plan: nameField }),
]);

class Subscriber {
  /** Set once the page has sent a valid token. */
  private holder: { session: string; actor: string; project?: string | null; until: number } | undefined;
  private readonly socket: WebSocket;
  private readonly request: FastifyRequest;
  private readonly services: Services;
  /** The last event sent, for each watched plan. */
  private readonly watched = new Map<string, number>();
  private queue: Promise<void> = Promise.resolve();
  private queued = 0;

  constructor(socket: WebSocket, request: FastifyRequest, services: Services) {
    this.socket = socket;
    this.request = request;
    this.services = services;
    const unanswered = setTimeout(() => this.holder ?? this.refuse(), HELLO_WITHIN_MS).unref();
    const ping = setInterval(() => socket.ping(), PING_EVERY_MS).unref();
    socket.on('message', (data) => this.enqueue(() => this.receive(String(data))));
    socket.on('close', () => {
      clearTimeout(unanswered);
      clearInterval(ping);
      services.pageOpener.pageLeft(this);
    });
  }

  revoked({ actor, session }: Revocation): void {
    if (this.holder && (this.holder.actor === actor || this.holder.session === session)) this.refuse();
  }

  /** Closes the socket. The page then reconnects, authenticates and catches up. */
  restart(): void {
    this.socket.close(1012);
  }

  private maySee({ project }: PlanState): boolean {
    return this.holder !== undefined && (this.holder.project ?? project) === project;
  }

  private refuse(): void {
    this.holder = undefined;
    this.socket.close(LIVE_UNAUTHORIZED, 'Sign in again.');
  }

  committed(state: PlanState, events: RecordedEvent[]): void {
    const plan = state.id;
    this.enqueue(async () => {
      if (!this.maySee(state)) return;
      if (this.watched.get(plan) === (events[0]?.seq ?? 0) - 1) await this.sendEvents(plan, events);
      else if ((this.watched.get(plan) ?? Infinity) < state.seq) await this.catchUp(plan);
      await this.send({ type: 'summary', plan: summaryResponse(this.services, this.request, summaryOf(state)) });
    });
  }

  presenceChanged(plan: string): void {
    if (this.watched.has(plan)) this.enqueue(() => this.sendPresence(plan));
  }

  policyChanged(): void {
    for (const plan of this.watched.keys()) this.presenceChanged(plan);
  }

  private get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  private enqueue(task: () => Promise<void>): void {
    if (++this.queued > MAX_QUEUED_TASKS) this.socket.terminate();
    this.queue = this.queue.then(async () => {
      this.queued -= 1;
      try {
        if (this.isOpen) await task();
      } catch (error) {
        this.request.log.error({ err: error }, 'A live stream failed');
        this.socket.close(1011);
      }
    });
  }

  private async receive(text: string): Promise<void> {
    const message = parse(text);
    if (message?.type === 'hello') {
      const credential = await this.services.access.identify(message.token);
      this.watched.clear();
      if (!credential) return this.refuse();
      const until = credential.expiresAt ? Date.parse(credential.expiresAt) : Infinity;
      this.holder = { session: sha256(message.token), actor: credential.actor.id, project: credential.project, until };
      if (this.isOpen) this.services.pageOpener.pageJoined(this);
      return this.send({ type: 'ready' });
    }
    if (!this.holder) return this.refuse();
    if (!message)
      return this.send({ type: 'problem', code: 'bad_request', detail: 'Send hello, watch, unwatch or ping.' });
    if (message.type === 'ping') return this.send({ type: 'pong' });
    const { plan } = message;
    this.watched.delete(plan);
    if (message.type === 'unwatch') return;
    try {
      if (!this.maySee(await this.services.log.state(plan))) throw planNotFound(plan);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return this.send({ type: 'problem', plan, code: error.code, detail: error.message });
    }
    this.watched.set(plan, message.after);
    await this.catchUp(plan);
    await this.sendPresence(plan);
  }

  private async catchUp(plan: string): Promise<void> {
    for (let more = true; more && this.isOpen; ) {
      const { events, hasMore } = await readPage(this.services.store, plan, this.watched.get(plan) ?? 0);
      if (events.length > 0) await this.sendEvents(plan, events);
      more = hasMore;
    }
  }

  private sendEvents(plan: string, events: RecordedEvent[]): Promise<void> {
    this.watched.set(plan, events.at(-1)?.seq ?? 0);
    return this.send({ type: 'events', plan, events });
  }

  private async sendPresence(plan: string): Promise<void> {
    const { presence, recorder, log, policies } = this.services;
    const state = await log.find(plan);
    const run = state && (await recorder.live(state));
    const { deadlineMinutes, deadlineSince } = policies.of(state?.project);
    const deadline = deadlineMinutes === undefined ? undefined : { deadlineMinutes, deadlineSince };
    await this.send({ type: 'presence', plan, presence: { ...(await presence.of(plan)), run, deadline } });
  }

  private async send(message: LiveMessage): Promise<void> {
    const { socket, holder } = this;
    if (!holder) return;
    if (holder.until <= Date.now()) return this.refuse();
    const written = new Promise((resolve) => socket.send(frameOf(message), { binary: false }, resolve));
    if (socket.bufferedAmount <= MAX_UNSENT_BYTES) return;
    const tooSlow = setTimeout(() => socket.terminate(), READ_WITHIN_MS + socket.bufferedAmount / BYTES_READ_A_MS);
    await written;
    clearTimeout(tooSlow);
  }
}

function parse(text: string): LiveRequest | undefined {
  try {
    return requestSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function liveRoute(api: ApiRouter, services: Services): void {
  const subscribers = new Set<Subscriber>();
  services.log.onChange((state, events) => {
    for (const subscriber of subscribers) subscriber.committed(state, events);
  });
  services.presence.onChange((plan) => {
    for (const subscriber of subscribers) subscriber.presenceChanged(plan);
  });
  services.policies.onChange(() => {
    for (const subscriber of subscribers) subscriber.policyChanged();
  });
  services.access.onRevoked((revocation) => {
    for (const subscriber of subscribers) subscriber.revoked(revocation);
  });
  services.peers.onMissed(() => {
    for (const subscriber of subscribers) subscriber.restart();
  });

  // A browser cannot set a header on a WebSocket, so the token comes in its first message.
  api.get('/live', { websocket: true, config: { access: 'public' }, schema: { hide: true } }, (socket, request) => {
    const subscriber = new Subscriber(socket, request, services);
    subscribers.add(subscriber);
    socket.on('close', () => subscribers.delete(subscriber));
  });
}
