import type { PlanContent, PlanFields } from '../model/content.ts';
import { isGroup, type PlanGraph } from '../model/graph.ts';
import type { Inventory } from '../model/parsed-plan.ts';
import type { Finding } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import { checkDecomposeCounts, checkSize } from './decompose.ts';
import { checkFeasibility } from './feasibility.ts';
import { judgeIrreversibility } from './irreversible.ts';
import { checkAgainstProject, checkVerification } from './project.ts';
import { excerpt, findingsFor, info, warning } from './step-findings.ts';
import { checkStepNames } from './step-names.ts';

export interface CheckInput {
  content: PlanContent;
  graph: PlanGraph;
  /** The format of the file that was submitted. */
  format: string;
  inventory: Inventory | null;
  /** Remarks on style are wanted, whatever the format. */
  strict?: boolean;
}

/** The formats whose own rules ask for a goal, a done-condition and steps named as verb and object. */
const NATIVE_FORMATS = new Set(['markdown', 'json', 'decompose-json', 'mission', 'openclaw']);
const MOST_LIGHT_STEPS = 3;
/** Higher than the limit for style findings, since each of these has a button that marks its step. */
const MOST_DOUBTS = 10;

function checkDoubtfulSteps(steps: readonly StepContent[]): Finding[] {
  const faults = steps.flatMap((step) => {
    const judged = step.irreversible || step.marks.reviewer === false ? null : judgeIrreversibility(step);
    return judged ? { step, message: `Step ${step.id} may be irreversible. ${judged.reason}` } : [];
  });
  const remedy = 'If it cannot be undone, mark it irreversible, so that it waits for a confirmation.';
  return findingsFor(faults, { code: 'possibly_irreversible', severity: 'warning', remedy }, MOST_DOUBTS);
}

/** Warns of an irreversible flag that names no step, since no step is then held. */
function checkLooseFlags({ flags }: PlanFields, steps: readonly StepContent[]): Finding[] {
  const loose = flags.find((flag) => flag.kind === 'irreversible' && flag.step === undefined);
  if (!loose || steps.some((step) => step.irreversible)) return [];
  const message = `The flag ${excerpt(loose.text)} names no step, so no step waits for a confirmation.`;
  return [warning('flag_names_no_step', message, 'Mark the step that it means as irreversible.')];
}

function checkDepth({ depth, risks }: PlanFields, steps: readonly StepContent[]): Finding[] {
  const tooLow = (because: string, better: string): Finding[] => [
    warning('depth_too_low', `The plan is ${depth}, yet ${because}.`, `Set its depth to ${better}.`),
  ];
  const irreversible = steps.find((step) => step.irreversible);
  if (depth === 'deep') return [];
  if (irreversible)
    return tooLow(`step ${irreversible.id} is irreversible`, 'deep, so that it is reviewed before it starts');
  if (depth === 'standard') return [];
  if (risks.some((risk) => /high|critical/i.test(risk.severity)))
    return tooLow('it names a high risk', 'standard or deep');
  return steps.length > MOST_LIGHT_STEPS ? tooLow(`it has ${steps.length} steps`, 'standard') : [];
}

function checkPurpose({ goal, doneWhen }: PlanFields, steps: readonly StepContent[]): Finding[] {
  const findings: Finding[] = [];
  if (!goal) findings.push(info('no_goal', 'The plan states no goal.', 'Add a line "**Goal**: …".'));
  if (!doneWhen && !(steps.length > 0 && steps.every((step) => step.doneWhen))) {
    findings.push(info('no_done_when', 'The plan does not say when it is done.', 'Add a line "**Done when**: …".'));
  }
  return findings;
}

/** Advice about a revision, the most useful first. Steps are named by uid. Cycles and bad references are found where it is built. */
export function runChecks({
  content: { fields, steps: all },
  graph,
  format,
  inventory,
  strict,
}: CheckInput): Finding[] {
  const judgesStyle = strict === true || NATIVE_FORMATS.has(format);
  const steps = all.filter((step) => !step.dropped && !isGroup(graph, step.uid) && !graph.replacedBy.has(step.uid));
  return [
    ...checkDoubtfulSteps(steps),
    ...checkLooseFlags(fields, steps),
    ...checkAgainstProject(
      fields,
      all.filter(({ dropped }) => !dropped),
      inventory,
    ),
    ...(NATIVE_FORMATS.has(format) ? [] : checkVerification(fields, steps)),
    ...checkDepth(fields, steps),
    ...checkFeasibility(steps, fields.depth, inventory).filter(
      ({ code }) => judgesStyle || code !== 'feasibility_unchecked',
    ),
    ...checkSize(fields.estimatedLoc),
    ...(format === 'decompose-json' ? checkDecomposeCounts(steps.length, fields.risks.length) : []),
    ...(judgesStyle ? checkPurpose(fields, steps) : []),
    ...(judgesStyle && format !== 'prose' ? checkStepNames(steps, format) : []),
  ];
}
