// What the user supplies: the only way in which a mission sees or changes anything.

export interface SceneObject {
  name: string;
  /** What it is one of, where the name does not say: "cup" for "the old mug". */
  kind?: string;
  /** What it is in or on. */
  location?: string;
}

export interface Subtask {
  /** The step's id. */
  id: string;
  action: string;
  condition: string;
  /** The object's name as it was listed, where the subtask came from a set. */
  object: string | null;
  description: string;
  tool: string | null;
  attempt: number;
  /** Why the last attempt failed. */
  failure: string | null;
  /** The step's brief, once it has started. */
  brief: string | null;
}

export interface Observation {
  holds: boolean;
  /** What was seen. */
  evidence?: string;
}

type Answer<Value> = Value | Promise<Value>;

export interface World {
  listObjects(signal: AbortSignal): Answer<readonly (string | SceneObject)[]>;
  /** Throws if it fails, and throws a `Refusal` if it will not. A text that it returns joins the evidence. */
  act(subtask: Subtask, signal: AbortSignal): unknown;
  /** Only `true` counts as done. */
  check(subtask: Subtask, signal: AbortSignal): Answer<boolean | Observation>;
  /** Another action that reaches the same condition, if there is one. */
  substitute?(subtask: Subtask, signal: AbortSignal): Answer<string | null | undefined>;
  /** How far an action has come: a share from 0 to 1, or words. */
  progress?(subtask: Subtask, signal: AbortSignal): Answer<number | string | null | undefined>;
  /** The exact call that `act` will make, for a reviewer to confirm. By default the action's words. */
  describe?(action: string): string;
}

/** The executor will not do this. That is final: the runner neither retries it nor looks for a way round. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}
