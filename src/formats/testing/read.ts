import { previewPlan } from '../../plan/rules/preview.ts';
import { readPlan } from '../index.ts';

export const planOf = (text, options = {}) => previewPlan(readPlan(text), { text, ...options });

/** Each step as "id<dependencies", with a "~" before an implied one and "@group" after. */
export function shapeOf(text) {
  return planOf(text)
    .steps.map(({ id, dependsOn, impliedDependsOn, parent }) => {
      const waits = dependsOn.map((other) => (impliedDependsOn.includes(other) ? `~${other}` : other)).join(',');
      return `${id}${waits && `<${waits}`}${parent ? `@${parent}` : ''}`;
    })
    .join(' ');
}

export const codesOf = (text, options = {}) => planOf(text, options).findings.map((finding) => finding.code);
