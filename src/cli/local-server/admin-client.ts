import { PlanholdClient } from '../../client/api.ts';
import { TeamClient } from '../../client/team.ts';
import { connectClient, localServer } from './connect-client.ts';
import { nodeTransport } from './transport.ts';

/**
 * Acts with PLANHOLD_TOKEN or, on the server's machine, as the store's owner. With `needsPerson` the owner needs a
 * terminal, so that an agent's shell cannot do it by accident.
 */
export async function asPerson<Result>(
  needsPerson: boolean,
  act: (client: PlanholdClient) => Promise<Result>,
  whoseToken: string = "a reviewer's",
): Promise<Result> {
  if (process.env.PLANHOLD_URL || process.env.PLANHOLD_TOKEN) return act(await connectClient());
  if (needsPerson && !(process.stdin.isTTY && process.stdout.isTTY)) {
    throw new Error(
      `This is for a person: run it on a terminal, with no pipe, or set PLANHOLD_TOKEN to ${whoseToken} token.`,
    );
  }
  const server = await localServer();
  const [{ issueOwnerCode }, { usingStore }] = await Promise.all([
    import('../../server/auth/access.ts'),
    import('./store-location.ts'),
  ]);
  const options = { url: server.url, transport: nodeTransport };
  const { token } = await new PlanholdClient(options).signIn(await usingStore(server, issueOwnerCode));
  const owner = new PlanholdClient({ ...options, token });
  try {
    return await act(owner);
  } finally {
    await owner.signOut();
  }
}

export function asAdmin(needsPerson: boolean, act: (team: TeamClient) => Promise<void>): Promise<void> {
  return asPerson(needsPerson, (client) => act(new TeamClient(client)), "an admin's");
}
