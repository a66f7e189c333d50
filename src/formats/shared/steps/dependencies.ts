import type { ParsedStep, StepRef } from '../../../plan/model/parsed-plan.ts';
import type { ParsedRefs, StepIndex } from './references.ts';

const OUTSIDE_WAIT =
  /\b(?:approv|sign-?off|wait|user|customer|client|vendor|legal|reply|response|input|confirm|access|credential|review|decision|deliver|available|ready|merged|team|window)|审批|确认|承認|確認/i;
const VAGUE = /^(?:all|each|every|any)\b/i;

/** The stated dependencies of a file's steps, gathered from wherever it gives them. */
export class StatedDependencies {
  readonly index: StepIndex;
  readonly steps: ParsedStep[];
  private readonly stated = new Map<number, Set<StepRef>>();

  /** Steps that wait for something like "all features". */
  private readonly vague = new Set<number>();

  constructor(steps: ParsedStep[], index: StepIndex) {
    this.steps = steps;
    this.index = index;
  }

  add(position: number, refs: readonly StepRef[]): void {
    this.index.countDependencies(refs.length);
    const known = this.stated.get(position) ?? new Set();
    for (const ref of refs) known.add(ref);
    this.stated.set(position, known);
  }

  /** Every step in `later` waits for every step in `earlier`. */
  link(earlier: readonly StepRef[], later: readonly StepRef[]): void {
    if (earlier.length === 0) return;
    for (const position of later) {
      if (typeof position !== 'number') continue;
      const others = earlier.filter((ref) => ref !== position && ref !== this.steps[position]?.parent);
      this.add(position, others);
    }
  }

  /** Reads a "Depends on" value. Under a `loose` label, such as "Dependencies", it may list packages instead. */
  read(position: number, value: string, loose: boolean): ParsedRefs {
    const found = this.index.read(value, position);
    const outside: string[] = [];
    for (const name of found.rest) {
      if (VAGUE.test(name) && !OUTSIDE_WAIT.test(name)) this.vague.add(position);
      else if (found.byTitle && !OUTSIDE_WAIT.test(name) && !loose) found.refs.push(name);
      else if (!loose || OUTSIDE_WAIT.test(name.replace(/\S*[-@/_.]\S*/g, ''))) outside.push(name);
    }
    const step = this.steps[position];
    if (step && outside.length > 0) step.waitsFor = (step.waitsFor ? `${step.waitsFor}, ` : '') + outside.join(', ');
    if (found.refs.length > 0 || found.rest.length === 0 || !loose) this.add(position, found.refs);
    return found;
  }

  /** Writes what was gathered onto the steps. */
  apply(): void {
    for (const [position, refs] of this.stated) {
      const step = this.steps[position];
      if (step) step.dependsOn = [...refs];
    }
    if (this.vague.size > 0) this.implyVagueWaits();
  }

  /** "All features" is taken as the earlier steps that nothing waits for yet. */
  private implyVagueWaits(): void {
    const loose = new Set<StepRef>();
    this.steps.forEach((step, position) => {
      for (const ref of [...(step.dependsOn ?? []), step.parent ?? -1]) loose.delete(ref);
      if (this.vague.has(position)) {
        step.impliedDependsOn = [...loose];
        loose.clear();
      }
      loose.add(position);
    });
  }
}
