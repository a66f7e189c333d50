// The tab's one connection to the server. A WebSocket, because browsers allow only six HTTP/1.1
// connections to an origin, and a seventh tab would hang.
import { create } from 'zustand';
import { LIVE_UNAUTHORIZED, type LiveMessage, type LiveRequest } from '../../plan/api/live.ts';
import { SERVER_URL } from '../session/address.ts';
import { expireSession } from '../session/session.ts';

const FIRST_PAUSE_MS = 200;
const LONGEST_PAUSE_MS = 4000;
/** After this long without a message, send a ping, and reconnect if no answer comes. */
const QUIET_MS = 10_000;
const ANSWER_MS = 5000;

export const useConnection = create<'connecting' | 'live' | 'offline'>(() => 'connecting');

const listeners = new Set<(message: LiveMessage) => void>();
let socket: WebSocket | undefined;

/** Connects, and keeps reconnecting until the returned function is called. */
function open(token: string): () => void {
  const closed = new AbortController();
  const { signal } = closed;
  let failures = 0;
  let retry: ReturnType<typeof setTimeout> | undefined;

  let watchdog: ReturnType<typeof setTimeout> | undefined;
  let line = new AbortController();

  function unlessHeardIn(ms: number, act: () => void): void {
    clearTimeout(watchdog);
    watchdog = setTimeout(act, ms);
  }

  function probe(): void {
    send({ type: 'ping' });
    unlessHeardIn(ANSWER_MS, () => lost());
  }

  function connect(): void {
    line = new AbortController();
    const { signal } = line;
    unlessHeardIn(QUIET_MS, probe);
    clearTimeout(retry);
    retry = undefined;
    const current = new WebSocket(`${SERVER_URL.replace(/^http/, 'ws')}/api/v1/live`);
    socket = current;
    const hello: LiveRequest = { type: 'hello', token };
    current.addEventListener('open', () => current.send(JSON.stringify(hello)), { signal });
    current.addEventListener('message', ({ data }) => receive(JSON.parse(data)), { signal });
    current.addEventListener('close', ({ code }) => lost(code), { signal });
  }

  function receive(message: LiveMessage): void {
    unlessHeardIn(QUIET_MS, probe);
    if (message.type === 'ready') {
      failures = 0;
      useConnection.setState('live');
    }
    for (const listener of listeners) listener(message);
  }

  /** Does not wait for `close`, which can take minutes on a dead connection. */
  function hangUp(): void {
    clearTimeout(watchdog);
    line.abort();
    socket?.close();
  }

  function lost(code?: number): void {
    hangUp();
    useConnection.setState('offline');
    if (code === LIVE_UNAUTHORIZED) {
      expireSession(token);
      return;
    }
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** failures, LONGEST_PAUSE_MS);
    failures += 1;
    retry = setTimeout(connect, pause * (0.5 + Math.random() / 2));
  }

  function retryNow(): void {
    if (document.hidden) return;
    if (retry !== undefined) connect();
    else if (useConnection.getState() === 'live') probe();
  }

  addEventListener('online', retryNow, { signal });
  document.addEventListener('visibilitychange', retryNow, { signal });
  connect();
  return () => {
    closed.abort();
    clearTimeout(retry);
    hangUp();
    useConnection.setState('connecting');
  };
}

/** Dropped while there is no connection: ask again on each `ready`. */
function send(request: LiveRequest): void {
  if (useConnection.getState() === 'live') socket?.send(JSON.stringify(request));
}

function listen(listener: (message: LiveMessage) => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export const stream = { open, send, listen };
