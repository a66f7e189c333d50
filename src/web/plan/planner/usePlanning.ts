// Runs one request to the server's model, with progress and cancellation.
import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { PlanholdError, UnreachableError } from '../../../client/index.ts';
import { type PlannerStatus, PlanningError, type PlanningLine } from '../../../plan/api/planning.ts';
import { SERVER_URL } from '../../session/address.ts';
import { callServer, useSession } from '../../session/session.ts';

export interface Work<Result> {
  isRunning: boolean;
  progress: readonly string[];
  result?: Result;
  error?: unknown;
}

export interface Planning<Result> extends Work<Result> {
  /** Resolves with nothing if it fails or is cancelled. */
  start: (path: string, body: object) => Promise<Result | undefined>;
  cancel: () => void;
}

const IDLE = { isRunning: false, progress: [] };

export function usePlannerStatus(): UseQueryResult<PlannerStatus> {
  return useQuery({
    queryKey: ['planner'],
    gcTime: 0,
    queryFn: () => callServer(({ connection }) => connection.json<PlannerStatus>({ method: 'GET', path: '/planner' })),
  });
}

/** Not through the API client, which reads an answer whole and would repeat a paid request. */
async function follow<Result>(
  path: string,
  body: object,
  signal: AbortSignal,
  onProgress: (line: string) => void,
): Promise<Result> {
  const headers = { authorization: `Bearer ${useSession.getState().session?.token}` };
  const lost = (cause: unknown): never => {
    throw new UnreachableError(SERVER_URL, cause);
  };
  const request = { method: 'POST', headers, body: JSON.stringify(body), signal };
  const response = await fetch(`${SERVER_URL}/api/v1${path}`, request).catch(lost);
  if (!response.ok || !response.body) throw new PlanholdError(await response.json().catch(lost));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let unfinished = ''; ; ) {
    const { value, done } = await reader.read().catch(lost);
    if (done) throw new Error('The server stopped before the model had answered. Try again.');
    const texts = (unfinished + value).split('\n');
    unfinished = texts.pop() ?? '';
    for (const line of texts.filter(Boolean).map((text): PlanningLine<Result> => JSON.parse(text))) {
      if (line.type === 'result') return line.result;
      if (line.type === 'failure') throw new PlanningError(line.code, line.detail, line);
      onProgress(line.text);
    }
  }
}

export function usePlanning<Result>(): Planning<Result> {
  const [work, setWork] = useState<Work<Result>>(IDLE);
  const current = useRef<AbortController>(null);
  useEffect(() => () => current.current?.abort(), []);
  return {
    ...work,
    cancel() {
      current.current?.abort();
      setWork(IDLE);
    },
    async start(path, body) {
      current.current?.abort();
      current.current = new AbortController();
      const { signal } = current.current;
      const note = (line: string): void => setWork((now) => ({ ...now, progress: [...now.progress, line] }));
      setWork({ isRunning: true, progress: [] });
      try {
        const result = await callServer(() => follow<Result>(path, body, signal, note));
        setWork({ ...IDLE, result });
        return result;
      } catch (error) {
        if (!signal.aborted) setWork({ ...IDLE, error });
      }
    },
  };
}
