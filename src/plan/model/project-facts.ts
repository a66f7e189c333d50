// What the agent's machine found out about the files and commands that a plan names. It holds names, never contents.

export interface ProjectFacts {
  /** The plan's files that exist. One that is in neither list was not looked up, or is not named exactly. */
  existing: string[];
  /** `near` is the project's file that was probably meant. */
  missing: { path: string; near?: string }[];
  uncommitted: string[];
  /** What the plan runs and the project lacks. `name` is as the plan writes it. */
  lacking: { kind: 'script' | 'file' | 'program'; name: string }[];
}

/** Another open plan of the project, and the files that both mean to change. The server adds these. */
export interface Overlap {
  plan: string;
  title: string;
  paths: string[];
}

/** Each list is cut to this length. */
export const MOST_FACTS = 300;
