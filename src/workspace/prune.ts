// Removes the checkpoints of deleted plans and of old ones.
import { statSync } from 'node:fs';
import { listed, SLOW_MS, safeName, shadowsIn } from './checkpoints.ts';
import type { Shadow } from './shadow.ts';
import type { IndexState } from './snapshot.ts';

/** Counted from a plan's last change or undo. */
const KEEP_MS = 30 * 86_400_000;
/** In the output of `git count-objects -v`, in KiB. */
const LOOSE_SIZE = /^size: (\d+)/m;

async function removePlans(shadow: Shadow, plans: readonly string[]): Promise<void> {
  await shadow.locked(SLOW_MS, async () => {
    for (const plan of plans) for (const folder of ['plans', 'refs/plans']) shadow.remove(`${folder}/${plan}`);
    if (listed(shadow.path('plans')).length === 0) return shadow.remove('');
    for (const name of listed(shadow.path('open')))
      if (plans.includes(shadow.read<{ plan: string }>(`open/${name}`)?.plan ?? '')) shadow.remove(`open/${name}`);
    // The project's folder may be gone.
    const env = { GIT_WORK_TREE: shadow.folder };
    shadow.write('state', { bytes: shadow.read<IndexState>('state')?.bytes ?? 0 });
    // It keeps the index, which has the files as they last were, and sweeps what a killed git left.
    await shadow.git(['prune', '--expire=now'], { env });
    const size = LOOSE_SIZE.exec((await shadow.git(['count-objects', '-v'], { env })).toString())?.[1];
    shadow.write('state', { bytes: Number(size) * 1024 });
  });
}

async function removeWhere(folder: string, isMeant: (plan: string, shadow: Shadow) => boolean): Promise<void> {
  for (const shadow of shadowsIn(folder)) {
    const plans = listed(shadow.path('plans')).filter((plan) => isMeant(plan, shadow));
    if (plans.length > 0) await removePlans(shadow, plans.map(safeName));
  }
}

export function forgetPlans(folder: string, plans: readonly string[]): Promise<void> {
  return removeWhere(folder, (plan) => plans.includes(plan));
}

export function pruneOld(folder: string): Promise<void> {
  return removeWhere(folder, (plan, shadow) => statSync(shadow.path('plans', plan)).mtimeMs < Date.now() - KEEP_MS);
}
