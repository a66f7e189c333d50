import type { ParsedStep } from '../../../plan/model/parsed-plan.ts';
import type { Field } from '../text/labels.ts';
import { isNone, isYes, parseStatus } from '../text/words.ts';
import type { StatedDependencies } from './dependencies.ts';
import { unquote } from './references.ts';

/** Applies a field to its step. False where the line says more than the field holds, and so stays in the description. */
export function applyField(
  step: ParsedStep,
  position: number,
  { label, value }: Field,
  stated: StatedDependencies,
): boolean {
  const text = (): string | null => (isNone(value) ? null : unquote(value));
  switch (label) {
    case 'dependsOn':
    case 'dependencies':
      return !stated.read(position, value, label === 'dependencies').saysMore;
    case 'blocks': {
      const found = stated.index.read(value);
      stated.link([position], found.refs);
      return !found.saysMore;
    }
    case 'implied':
      step.impliedDependsOn = stated.index.read(value).refs;
      return true;
    case 'replaces':
    case 'parent': {
      const [ref] = stated.index.read(value).refs;
      if (ref === undefined && !isNone(value)) return false;
      step[label] = ref ?? null;
      return true;
    }
    case 'risk':
    case 'tool':
    case 'doneWhen':
    case 'waitsFor':
      if (step[label]) return false;
      step[label] = text();
      return true;
    case 'irreversible':
      step.irreversible = isYes(value);
      return value.length <= 5;
    case 'failure':
      step.failure = unquote(value);
      return true;
    case 'status': {
      const status = parseStatus(value) ?? parseStatus(value.split(/[(,;—–]| - /)[0] ?? '');
      if (status && step.status !== 'completed') step.status = status;
      return status !== undefined;
    }
    default:
      return false;
  }
}
