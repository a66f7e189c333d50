import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import type { PlanholdClient } from '../../../client/index.ts';
import { callServer } from '../../session/session.ts';

export type Act = (client: PlanholdClient) => Promise<unknown>;

/** Makes a server call that needs no dialog. Its result arrives through the live stream. */
export function useServerCall(onDone?: () => void): UseMutationResult<unknown, Error, Act> {
  return useMutation({ mutationFn: (act: Act) => callServer(act), onSuccess: onDone });
}
