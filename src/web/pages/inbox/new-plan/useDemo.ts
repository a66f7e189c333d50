import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { useLocation } from 'wouter';
import type { DemoName } from '../../../../plan/record/demo-project.ts';
import { planPagePath } from '../../../session/address.ts';
import { callServer } from '../../../session/session.ts';

/** Starts the sample agent, and opens its plan. */
export function useDemo(): UseMutationResult<{ id: string }, Error, DemoName> {
  const [, navigate] = useLocation();
  return useMutation({
    mutationFn: (name) => callServer((client) => client.startDemo(name)),
    onSuccess: ({ id }) => navigate(planPagePath(id)),
  });
}
