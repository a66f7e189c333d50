export interface Rule {
  rule: string;
  /** What it does, as a sentence for the reviewer. */
  effect: string;
  /** Any one of these is enough. core/pattern.ts says how they are written. */
  match: string[];
  /** A line that this rule must hold, and a neighbour that no rule may hold. A test runs both. */
  held: string;
  passes: string;
}

export interface Family {
  kind: string;
  rules: Rule[];
}
