// The guards around a call. The store says which plans have any; each plan's are derived once for each of its events.
import { foldersAround, type ProjectGuard, projectGuardsOf } from '../../gate/project-guards.ts';
import type { GateRequest, ToolCall } from '../../plan/api/gate.ts';
import type { PlanServices } from '../plans/services.ts';

const MOST_PLANS = 20_000;
const MOST_FOLDERS = 500;

export class GuardCache {
  private readonly services: PlanServices;
  private readonly cached = new Map<string, { seq: number; guards: ProjectGuard[] }>();

  constructor(services: PlanServices) {
    this.services = services;
  }

  async around(
    { workspace, project }: GateRequest,
    call: ToolCall,
    earlier: string[],
    limitedTo?: string,
  ): Promise<ProjectGuard[]> {
    const { store, log } = this.services;
    // A line may change into a project's folder, or name a script in it.
    const places = new Set([
      workspace?.folder,
      call.folder,
      ...(call.commands ?? []).flatMap(({ folder, path }) => [folder, path]),
    ]);
    const roots = [...new Set([...places].flatMap((place) => (place ? foldersAround(place) : [])))].slice(
      0,
      MOST_FOLDERS,
    );
    const plans = await store.guardedPlans.find({ roots, project, ids: earlier, limitedTo });
    if (this.cached.size > MOST_PLANS) this.cached.clear();
    const guards: ProjectGuard[][] = [];
    for (const { id, seq } of plans) {
      if (this.cached.get(id)?.seq !== seq) {
        const state = await log.find(id);
        this.cached.set(id, { seq: state?.seq ?? seq, guards: state ? projectGuardsOf(state) : [] });
      }
      guards.push(this.cached.get(id)?.guards ?? []);
    }
    return guards.flat();
  }
}
