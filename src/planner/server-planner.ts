import type { Planner } from '../plan/api/planning.ts';
import type { Inventory } from '../plan/model/parsed-plan.ts';
import { modelSettings } from './settings.ts';

/** The planner as a server has it: set by the server's environment, and loaded on first use. */
export function serverPlanner(findInventory: () => Promise<Inventory | undefined>, environment = process.env): Planner {
  return {
    status() {
      try {
        const { model, endpoint } = modelSettings(environment);
        return { isSet: true, detail: `${model ?? 'the model'} at ${new URL(endpoint).host}` };
      } catch (error) {
        return { isSet: false, detail: (error as Error).message };
      }
    },
    async plan(request, options) {
      const settings = modelSettings(environment);
      const [{ planTask }, inventory] = await Promise.all([import('./plan-task.ts'), findInventory()]);
      return planTask(request, { ...options, settings, inventory });
    },
    async propose(state, request, options) {
      const settings = modelSettings(environment);
      return (await import('./propose.ts')).proposeFor(state, request, { ...options, settings });
    },
  };
}
