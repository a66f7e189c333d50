import type { Finding } from '../model/schema.ts';
import { warning } from './step-findings.ts';

const MOST_LINES = 500;
const SUB_PROBLEMS = { fewest: 2, most: 6 };
const FEWEST_RISKS = 2;

export function checkSize(estimatedLoc: number | null): Finding[] {
  if (estimatedLoc === null || estimatedLoc <= MOST_LINES) return [];
  const message = `The plan expects ${estimatedLoc} lines of code, more than ${MOST_LINES}.`;
  return [{ code: 'too_large', severity: 'warning', message, remedy: 'Split the task into smaller plans.' }];
}

/** The counts that the decompose format asks for. */
export function checkDecomposeCounts(subProblems: number, risks: number): Finding[] {
  const findings: Finding[] = [];
  const { fewest, most } = SUB_PROBLEMS;
  if (subProblems < fewest || subProblems > most) {
    findings.push(
      warning(
        'sub_problem_count',
        `The format asks for ${fewest} to ${most} sub-problems; the plan has ${subProblems}.`,
        subProblems > most ? 'Merge related sub-problems, or split the task.' : 'Break the task down further.',
      ),
    );
  }
  if (risks < FEWEST_RISKS) {
    findings.push(
      warning(
        'too_few_risks',
        `The format asks for at least ${FEWEST_RISKS} risks; the plan names ${risks}.`,
        'Name what could go wrong, each with its mitigation.',
      ),
    );
  }
  return findings;
}
