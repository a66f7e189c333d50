import { projectName } from '../../../agents/hook/project.ts';
import type { PlanholdClient } from '../../../client/api.ts';
import type { Depth, Plan } from '../../../plan/model/schema.ts';
import { describeFinding, statusLine } from '../../io/describe.ts';
import { exitForFindings } from '../../io/exit.ts';
import { printProgress, printResult } from '../../io/output.ts';
import { inventoryFor, type OriginOptions, type PlanFileOptions } from '../../io/plan-file.ts';
import { connectClient } from '../../local-server/connect-client.ts';

export type SubmissionOptions = PlanFileOptions & OriginOptions & { depth?: Depth };

export async function submitFile(
  file: string,
  bytes: Uint8Array,
  options: SubmissionOptions,
): Promise<{ client: PlanholdClient; plan: Plan }> {
  const { key, depth, strict, project = projectName(), agent = process.env.PLANHOLD_AGENT_NAME || undefined } = options;
  const inventory = await inventoryFor(file, bytes, options);
  const client = await connectClient();
  return { client, plan: await client.submit(bytes, { key, depth, strict, project, agent, inventory }) };
}

export function describeStored(plan: Plan): void {
  printProgress(`"${plan.title}", ${statusLine(plan)}`);
  for (const finding of plan.findings) if (finding.severity !== 'info') printProgress(describeFinding(finding));
}

/** The id alone goes to stdout, for `id=$(planhold submit plan.md)`. */
export function printStored(plan: Plan): void {
  describeStored(plan);
  printResult(plan, () => plan.id);
  process.exitCode = exitForFindings(plan.findings);
}
