// The token lives in storage, never in a cookie: a browser sends a localhost cookie to every port.
import { createContext, use } from 'react';
import { create } from 'zustand';
import { PlanholdClient, PlanholdError } from '../../client/index.ts';
import type { Actor } from '../../plan/model/schema.ts';
import { SERVER_URL } from './address.ts';
import { readStored, storageKey, writeStored } from './storage.ts';

export interface Session {
  token: string;
  actor: Actor;
}

interface SessionState {
  session: Session | null;
  /** The server ended the session; the person did not sign out. */
  expired: boolean;
}

/** Long enough to ride out a restart, short enough that a decision never lands long after its click. */
const RETRY_MS = 2000;

export const useSession = create<SessionState>(() => ({ session: readStored('session'), expired: false }));

addEventListener('storage', ({ key }) => {
  if (key === null || key === storageKey('session')) useSession.setState({ session: readStored('session') });
});

export function setSession(session: Session | null, expired = false): void {
  writeStored('session', session);
  useSession.setState({ session, expired });
}

function clientWith(token?: string): PlanholdClient {
  return new PlanholdClient({ url: SERVER_URL, token, retryMs: RETRY_MS });
}

export function expireSession(token: string | undefined): void {
  if (token && useSession.getState().session?.token === token) setSession(null, true);
}

/** Makes a call as the signed-in person, and signs them out if the server no longer knows them. */
export async function callServer<Answer>(call: (client: PlanholdClient) => Promise<Answer>): Promise<Answer> {
  const token = useSession.getState().session?.token;
  try {
    return await call(clientWith(token));
  } catch (error) {
    if (error instanceof PlanholdError && error.status === 401) expireSession(token);
    throw error;
  }
}

export async function signIn(secret: string): Promise<void> {
  const { token, actor } = await clientWith().signIn(secret);
  setSession({ token, actor });
}

export function signOut(): void {
  // This browser forgets the token whether or not the server can be told.
  callServer((client) => client.signOut()).catch(() => undefined);
  setSession(null);
}

/** Set to true to hide all decisions, as in a replay. */
export const ReadOnly = createContext(false);

export function useMayDecide(): boolean {
  const role = useSession(({ session }) => session?.actor.role);
  return !use(ReadOnly) && (role === 'reviewer' || role === 'admin');
}
