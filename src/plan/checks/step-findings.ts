import type { Finding } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import { clipped } from '../text/wording.ts';

const MOST_IDS_NAMED = 6;

export interface StepFault {
  step: StepContent;
  message: string;
}

export function warning(code: string, message: string, remedy: string): Finding {
  return { code, severity: 'warning', message, remedy };
}

export function info(code: string, message: string, remedy: string): Finding {
  return { code, severity: 'info', message, remedy };
}

/** One finding a step, up to `most`. The last of them names the other steps with the same fault. */
export function findingsFor(faults: readonly StepFault[], kind: Omit<Finding, 'message'>, most: number): Finding[] {
  const others = faults.slice(most).map(({ step }) => step.id);
  const named = others.slice(0, MOST_IDS_NAMED).join(', ');
  const more = others.length > MOST_IDS_NAMED ? ` and ${others.length - MOST_IDS_NAMED} more` : '';
  const tail = others.length > 0 ? ` The same goes for ${others.length > 1 ? 'steps' : 'step'} ${named}${more}.` : '';
  return faults
    .slice(0, most)
    .map(({ step, message }, at) => ({ ...kind, step: step.uid, message: at === most - 1 ? message + tail : message }));
}

export function excerpt(text: string): string {
  return `"${clipped(text, 80)}"`;
}
