import { endCall } from '../../../agents/checkpoints/outgoing.ts';
import { isOnThisMachine } from '../../../agents/hook/private-text.ts';
import { projectRoot } from '../../../agents/hook/project.ts';
import type { PlanholdClient } from '../../../client/api.ts';
import { ChangesClient } from '../../../client/changes.ts';
import { messageOf } from '../../../plan/text/wording.ts';
import { Checkpoints } from '../../../workspace/checkpoints.ts';
import { pruneOld } from '../../../workspace/prune.ts';
import { printProgress } from '../../io/output.ts';
import { checkpointOptions, takesCheckpoints } from '../../local-server/checkpoint-folder.ts';

interface StepCommand {
  plan: string;
  step: string;
  command: string;
  worker?: string;
}

/** Records what `work` changes in the project. A checkpoint that cannot be taken never stops it. */
export async function withCheckpoints(
  client: PlanholdClient,
  { plan, step, ...run }: StepCommand,
  work: () => Promise<void>,
): Promise<void> {
  if (!takesCheckpoints()) return work();
  const options = checkpointOptions();
  const checkpoints = new Checkpoints(projectRoot(), options);
  const call = { session: 'planhold run', id: `${plan} ${step}` };
  await pruneOld(options.folder).catch(() => {});
  await checkpoints.begin(plan, call).catch(() => {});
  let outcome: 'ok' | 'failed' = 'failed';
  try {
    await work();
    outcome = 'ok';
  } finally {
    const { checkpoint, noCheckpoint, changedPaths } = await endCall(
      checkpoints,
      call,
      outcome === 'ok',
      isOnThisMachine(process.env.PLANHOLD_URL),
    );
    if (noCheckpoint || changedPaths?.length)
      await new ChangesClient(client)
        .reportChanges(plan, step, { ...run, outcome, checkpoint, noCheckpoint })
        .catch((error) =>
          printProgress(`planhold: what the command changed could not be recorded: ${messageOf(error)}`),
        );
  }
}
