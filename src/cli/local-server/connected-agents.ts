/** Names the agents whose hooks are set up for this user. The set-ups load only when the inbox asks. */
export async function connectedAgents(): Promise<string[]> {
  const { isConnected } = await import('../../agents/doctor.ts');
  const { AGENTS } = await import('../../agents/run-hook.ts');
  const { SETUPS } = await import('../../agents/setups.ts');
  const { setupTargetFor } = await import('./setup-target.ts');
  return AGENTS.filter((agent) => isConnected(agent, setupTargetFor('user'))).map((agent) => SETUPS[agent].name);
}
