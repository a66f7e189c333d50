// Tool calls that wait for a confirmation, and an agent's questions to the reviewer.
import type { Actor } from './schema.ts';

/** A tool call that needs a confirmation, and that no step stands for (rule 22). */
export interface HeldCall {
  /** The `seq` of the event that held it. */
  id: number;
  tool: string;
  action: string;
  reason: string;
  worker: string | null;
  by: Actor;
  since: string;
  state: 'waiting' | 'confirmed' | 'declined' | 'used';
  confirmedBy: readonly Actor[];
  comment: string | null;
  decidedAt: string | null;
}

export interface Question {
  /** The `seq` of the event that asked it. */
  id: number;
  text: string;
  since: string;
  answer: string | null;
}
