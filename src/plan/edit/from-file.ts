// A file as an edit: the source view, pasted text and proposed plans all come in here.

import { dequal } from 'dequal/lite';
import { statedFiles } from '../model/content.ts';
import { DEFAULT_MAX_ATTEMPTS } from '../model/limits.ts';
import type { ParsedPlan } from '../model/parsed-plan.ts';
import type { Finding } from '../model/schema.ts';
import type { PlanState } from '../model/state.ts';
import { buildRevision } from '../revision/build.ts';
import { type Editable, editableOf } from './editable.ts';

export interface FileEdit {
  plan: Editable;
  /** The uid of each of the file's steps. */
  uids: string[];
  /** Where the file names things wrongly. */
  faults: Finding[];
}

/** Applies a whole or partial file to `state` by rules 6 and 7. `uidFor` names the nth new step. */
export function editFromFile(state: PlanState, draft: ParsedPlan, uidFor: (nth: number) => string): FileEdit {
  const { partial, depth = state.content.fields.depth } = draft;
  const options = { partial, edit: true, seen: true, depth, inventory: state.inventory, policy: {} };
  const { content, uids } = buildRevision(state, draft, options);
  const fresh = uids.filter((uid) => !state.graph.positionOf.has(uid));
  const names = new Map(fresh.map((uid, nth) => [uid, uidFor(nth)]));
  const named = (uid: string): string => names.get(uid) ?? uid;
  const unstated = partial ? state : { maxAttempts: DEFAULT_MAX_ATTEMPTS, maxSteps: null };
  const { maxAttempts = unstated.maxAttempts, maxSteps = unstated.maxSteps } = draft;
  const { fields, steps, formerSteps } = editableOf({ ...state, content, maxAttempts, maxSteps });
  const before = state.content.fields;
  const inFile = new Set(uids);
  return {
    plan: {
      formerSteps,
      fields: {
        ...fields,
        // What is inferred is no part of an edit: saving infers it again.
        files: dequal(statedFiles(fields), statedFiles(before)) ? before.files : statedFiles(fields),
        checks: before.checks,
        flags: fields.flags.map((flag) => (flag.step ? { ...flag, step: named(flag.step) } : flag)),
      },
      steps: steps.map((step, position) => {
        const known = state.content.steps[state.graph.positionOf.get(step.uid) ?? -1];
        const isInherited = !known && content.steps[position]?.marks.inheritedFrom;
        return {
          ...step,
          uid: named(step.uid),
          dependsOn: step.dependsOn.map(named),
          impliedDependsOn: step.impliedDependsOn.map(named),
          parent: step.parent && named(step.parent),
          mark: step.mark ?? (isInherited ? true : null),
          // Writing a plan out drops its unresolved references, so their absence from the file does not mean they were
          // fixed.
          faulty: (known?.faults.length ?? 0) > 0,
        };
      }),
    },
    uids: uids.map(named),
    faults: content.steps.flatMap(({ uid, faults }) => (inFile.has(uid) ? faults.filter(({ line }) => line) : [])),
  };
}
