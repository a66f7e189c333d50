// Sends a call to the server, and retries while the server is unreachable.
import { PlanholdError, type ProblemDocument, UnreachableError } from './errors.ts';

export interface Endpoint {
  url: string;
  token?: string;
}

export interface TransportRequest {
  method: string;
  headers: Record<string, string>;
  body?: string | Uint8Array;
  signal?: AbortSignal;
  /** How long to wait for the answer. */
  timeoutMs: number;
}

export type Transport = (url: string, request: TransportRequest) => Promise<{ status: number; text: string }>;

export interface ConnectionOptions extends Endpoint {
  /** How long to keep trying while the server is away. A repeated write is safe: it keeps its idempotency key. */
  retryMs?: number;
  /** Finds the server again before a retry, as it may have come back on another port. */
  relocate?: () => Promise<Endpoint | undefined>;
  onUnreachable?: (error: Error) => void;
  onReconnected?: () => void;
  transport?: Transport;
}

export interface CallOptions {
  signal?: AbortSignal;
  idempotencyKey?: string;
  retryMs?: number;
  /** How long one try waits for its answer, if not the usual half minute beyond its `wait`. */
  timeoutMs?: number;
}

export interface Call extends CallOptions {
  method: 'GET' | 'POST' | 'PUT' | 'DELETE';
  path: string;
  query?: Record<string, string | number | boolean | null | undefined>;
  json?: unknown;
  file?: string | Uint8Array;
  headers?: Record<string, string>;
}

const ANSWER_TIMEOUT_MS = 30_000;
const MAX_PAUSE_MS = 1000;
const SERVER_AWAY = new Set([502, 503, 504]);

/** What a body of this length may add to an answer's time: the largest is read, then checked, for up to a minute each. */
export function readingMs(length: number): number {
  return Math.floor(length / 1000) * 12;
}

const fetchTransport: Transport = async (url, { timeoutMs, signal, body, ...request }) => {
  const timeout = AbortSignal.timeout(timeoutMs);
  const response = await fetch(url, {
    ...request,
    body: body as RequestInit['body'],
    signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
  });
  return { status: response.status, text: await response.text() };
};

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener('abort', done);
  });
}

// Uses Math.random: the key need not be secret, and loading `crypto` adds a fifteenth to a command's time. The time
// comes first, so that the store's index of keys grows at its end.
export function newIdempotencyKey(): string {
  const parts = [Date.now(), Math.random() * 2 ** 52, Math.random() * 2 ** 52];
  return parts.map((part) => Math.floor(part).toString(36)).join('-');
}

function problemIn(status: number, text: string): ProblemDocument {
  try {
    const problem = JSON.parse(text);
    if (typeof problem.code === 'string' && typeof problem.detail === 'string') return { ...problem, status };
  } catch {
    // Not JSON, such as a proxy's error page, so only the status is used.
  }
  const code = SERVER_AWAY.has(status) ? 'unavailable' : 'internal_error';
  return { status, code, detail: `The server answered ${status} without a reason. Is this a Planhold server?` };
}

export class Connection {
  private endpoint: Endpoint;
  private readonly options: ConnectionOptions;

  constructor(options: ConnectionOptions) {
    this.options = options;
    this.endpoint = options;
  }

  get url(): string {
    return this.endpoint.url.replace(/\/+$/, '');
  }

  async json<Answer>(call: Call): Promise<Answer> {
    const text = await this.text(call);
    try {
      return JSON.parse(text);
    } catch {
      throw new PlanholdError(problemIn(200, ''));
    }
  }

  async text(call: Call): Promise<string> {
    const idempotencyKey = call.method === 'POST' ? (call.idempotencyKey ?? newIdempotencyKey()) : undefined;
    let giveUpAt: number | undefined;
    for (let tries = 0; ; tries += 1) {
      try {
        const text = await this.send({ ...call, idempotencyKey });
        if (tries > 0) this.options.onReconnected?.();
        return text;
      } catch (error) {
        call.signal?.throwIfAborted();
        const away =
          error instanceof UnreachableError || (error instanceof PlanholdError && SERVER_AWAY.has(error.status));
        giveUpAt ??= Date.now() + (call.retryMs ?? this.options.retryMs ?? 0);
        if (!away || Date.now() >= giveUpAt) throw error;
        if (tries === 0) this.options.onUnreachable?.(error);
        await pause(Math.min(50 * 2 ** tries, MAX_PAUSE_MS), call.signal);
        this.endpoint = (await this.options.relocate?.()) ?? this.endpoint;
      }
    }
  }

  private async send({ method, path, query = {}, json, file, signal, idempotencyKey, ...call }: Call): Promise<string> {
    signal?.throwIfAborted();
    const stated = Object.entries(query).filter(([, value]) => value !== undefined && value !== null);
    const search = new URLSearchParams(stated.map(([name, value]) => [name, String(value)])).toString();
    const headers: Record<string, string> = {
      ...(this.endpoint.token && { authorization: `Bearer ${this.endpoint.token}` }),
      ...(idempotencyKey && { 'idempotency-key': idempotencyKey }),
      ...(json !== undefined && { 'content-type': 'application/json' }),
      ...(file !== undefined && { 'content-type': 'application/octet-stream' }),
      ...call.headers,
    };
    const body = json === undefined ? file : JSON.stringify(json);
    const timeoutMs =
      call.timeoutMs ?? ANSWER_TIMEOUT_MS + Number(query.wait ?? 0) * 1000 + readingMs(body?.length ?? 0);
    const transport = this.options.transport ?? fetchTransport;
    const url = `${this.url}/api/v1${path}${search && `?${search}`}`;
    const { status, text } = await transport(url, { method, headers, body, signal, timeoutMs }).catch((cause) => {
      throw new UnreachableError(this.url, cause);
    });
    if (status < 200 || status > 299) throw new PlanholdError(problemIn(status, text));
    return text;
  }
}
