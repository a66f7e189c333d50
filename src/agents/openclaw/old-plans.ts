// Imports a session's unfinished plans from the files of the openclaw-planning plugin.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ListedPlan } from '../../plan/api/gate.ts';
import type { GateClient } from './gate-client.ts';
import type { SessionContext } from './host.ts';

function filesOf(agentDir: string, sessionId: string): string[] {
  const name = createHash('sha256').update(sessionId).digest('hex').slice(0, 16);
  return [agentDir, dirname(agentDir)]
    .map((parent) => join(parent, 'plans', name))
    .flatMap((folder) => [
      `${folder}.plan.json`,
      ...(existsSync(folder) ? readdirSync(folder).map((file) => join(folder, file)) : []),
    ])
    .filter((path) => path.endsWith('.plan.json') && existsSync(path));
}

/** A file is renamed once the server has its plan, and is otherwise left as it is. */
export async function importOldPlans(
  gate: GateClient,
  { agentId, sessionId, sessionKey }: SessionContext,
): Promise<void> {
  const { host, memory } = gate;
  if (!agentId || !sessionId || !sessionKey || !host.runtime.agent || memory.of(sessionKey).hasImported) return;
  for (const path of filesOf(host.runtime.agent.resolveAgentDir(host.config, agentId), sessionId)) {
    try {
      const { title, items }: ListedPlan = JSON.parse(readFileSync(path, 'utf8').replace(/^\ufeff/, ''));
      if (!items.some(({ status }) => status === 'pending' || status === 'in_progress')) continue;
      const verdict = await gate.ask(sessionKey, { type: 'list', title, items });
      if (!verdict.allowed && verdict.cause === 'error') return;
      if (!verdict.allowed) throw new Error(verdict.reason);
      renameSync(path, `${path}.imported`);
    } catch (error) {
      host.logger?.warn(`Planhold could not import ${path}: ${error}`);
    }
  }
  memory.of(sessionKey).hasImported = true;
}
