import { decodePlanFile, readPlan } from '../../formats/index.ts';
import { fileTooLarge, LIMITS } from '../../plan/model/limits.ts';
import type { Plan } from '../../plan/model/schema.ts';
import { previewPlan } from '../../plan/rules/preview.ts';
import { inventoryFor, type PlanFileOptions, readBytes } from './plan-file.ts';

/** The plan that a file would make, with no server. */
export async function readOffline(file: string, options: PlanFileOptions): Promise<Plan> {
  const bytes = await readBytes(file);
  if (bytes.length > LIMITS.fileBytes) throw fileTooLarge();
  const text = decodePlanFile(bytes);
  return previewPlan(readPlan(text, options), { text, inventory: await inventoryFor(file, bytes, options) });
}
