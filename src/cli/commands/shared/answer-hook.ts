import { readSync } from 'node:fs';
import type { CheckpointSettings } from '../../../agents/checkpoints/around-calls.ts';
import { isOnThisMachine } from '../../../agents/hook/private-text.ts';
import { MAX_WAIT_SECONDS } from '../../../agents/hook/timeouts.ts';
import { type HookedAgent, runHook } from '../../../agents/run-hook.ts';
import { checkpointOptions, takesCheckpoints } from '../../local-server/checkpoint-folder.ts';
import { connectClient } from '../../local-server/connect-client.ts';
import { homePath } from '../../local-server/home.ts';

/** Opening `process.stdin` takes milliseconds, so it is used only where a plain read cannot wait for the rest. */
async function readInput(): Promise<string> {
  const chunks: Buffer[] = [];
  try {
    for (let size = 1; size > 0; ) {
      const chunk = Buffer.allocUnsafe(65_536);
      size = readSync(0, chunk);
      chunks.push(chunk.subarray(0, size));
    }
  } catch {
    for await (const chunk of process.stdin) chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** The hook starts itself again with this set, since it may exit before the snapshot is done. */
const PREPARE = 'PLANHOLD_PREPARE_CHECKPOINT';

function checkpointSettings(): CheckpointSettings {
  const prepare = (root: string, plan: string): void => {
    const env = { ...process.env, [PREPARE]: JSON.stringify({ root, plan }) };
    const args = [...process.execArgv, ...process.argv.slice(1)];
    const { spawn } = process.getBuiltinModule('node:child_process');
    spawn(process.execPath, args, { env, detached: true, stdio: 'ignore', windowsHide: true })
      .on('error', () => {})
      .unref();
  };
  return { ...checkpointOptions(), prepare, obeysUndo: isOnThisMachine(process.env.PLANHOLD_URL) };
}

async function prepareCheckpoint({ root, plan }: { root: string; plan: string }): Promise<void> {
  const options = checkpointOptions();
  await (await import('../../../workspace/prune.ts')).pruneOld(options.folder).catch(() => {});
  await new (await import('../../../workspace/checkpoints.ts')).Checkpoints(root, options).prepare(plan);
}

export async function answerHook(agent: HookedAgent, flags: readonly string[]): Promise<void> {
  if (process.env[PREPARE]) return prepareCheckpoint(JSON.parse(process.env[PREPARE]));
  const input = await readInput();
  const asked = Number.parseFloat(process.env.PLANHOLD_HOOK_WAIT ?? '');
  const reply = await runHook(agent, input, {
    connect: ({ mayWait }) =>
      connectClient({
        refusesOlder: true,
        onUnreachable: undefined,
        onReconnected: undefined,
        ...(!mayWait && { retryMs: 0 }),
      }),
    env: process.env,
    memoryFolder: homePath('conversations'),
    checkpoints: takesCheckpoints() ? checkpointSettings : undefined,
    handsOver: flags.includes('--handover'),
    onlyNotifies: flags.includes('--notify'),
    isQuiet: flags.includes('--quiet'),
    wakes: flags.includes('--wake'),
    sendsCode: flags.includes('--send-code') || isOnThisMachine(process.env.PLANHOLD_URL),
    seconds: asked >= 0 ? asked : MAX_WAIT_SECONDS,
  });
  // Exit at once, so that an open connection cannot delay the agent. An empty reply skips stdout, which takes
  // milliseconds to open.
  if (reply === '') process.exit(0);
  // Claude Code starts a turn with what a waking hook writes to stderr before it exits with 2.
  if (flags.includes('--wake')) process.stderr.write(reply, () => process.exit(2));
  else process.stdout.write(reply, () => process.exit(0));
}
