import { type UseMutationResult, type UseQueryResult, useMutation, useQuery } from '@tanstack/react-query';
import { TeamClient } from '../../../client/team.ts';
import { queries } from '../../live/queries.ts';
import { callServer } from '../../session/session.ts';

type TeamCall<Input, Answer> = (team: TeamClient, input: Input) => Promise<Answer>;

function callTeam<Input, Answer>(call: TeamCall<Input, Answer>, input: Input): Promise<Answer> {
  return callServer((client) => call(new TeamClient(client), input));
}

/** The live stream does not carry these, so they are read afresh each time that Settings opens. */
export function useTeamQuery<Answer>(name: string, read: TeamCall<undefined, Answer>): UseQueryResult<Answer> {
  return useQuery({ queryKey: ['team', name], queryFn: () => callTeam(read, undefined), gcTime: 0 });
}

export function useTeamChange<Input, Answer>(change: TeamCall<Input, Answer>): UseMutationResult<Answer, Error, Input> {
  return useMutation({
    mutationFn: (input: Input) => callTeam(change, input),
    onSuccess: () => queries.invalidateQueries({ queryKey: ['team'] }),
  });
}
