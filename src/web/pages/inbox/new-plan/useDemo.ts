import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useLocation } from 'wouter';
import { planPagePath } from '../../../session/address.ts';
import { callServer } from '../../../session/session.ts';

/** Starts the sample agent, and opens its plan. */
export function useDemo(): UseMutationResult<{ id: string }, Error, void> {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: () => callServer((client) => client.startDemo()),
    onSuccess: ({ id }) => navigate(planPagePath(id)),
  });
}
