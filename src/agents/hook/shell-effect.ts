// Shell lines that call Planhold itself.
import { analyse } from '../../shell/analyse.ts';
import { plainWords } from '../../shell/bash/plain-words.ts';

/** These make the plan that they name or print the agent's own. */
const WORKS_ON_PLAN = ['submit', 'revise', 'review', 'start'];
/** The analyser gives what `planhold run` runs, with the span of the whole. */
const RUNS_STEP = /^(?:\w+=\S* +)*(?:npx +)?planhold +(?:--json +)?run /;

export function worksOnPlan(line: string): boolean {
  if (!line.includes('planhold')) return false;
  return analyse(line).commands.some(
    ({ program, args, span }) =>
      (program === 'planhold' && WORKS_ON_PLAN.includes(args.find((arg) => arg !== '--json') ?? '')) ||
      RUNS_STEP.test(line.slice(...span)),
  );
}

/** For a line that is one `planhold run PLAN STEP -- …` and nothing else. */
export function stepRunBy(line: string): { plan: string; step: string } | undefined {
  const words = (line.includes('planhold') && plainWords(line)?.filter((word) => word !== '--json')) || [];
  const [program, verb, plan, step, dashes] = words[0] === 'npx' ? words.slice(1) : words;
  return program === 'planhold' && verb === 'run' && plan && step && dashes === '--' ? { plan, step } : undefined;
}
