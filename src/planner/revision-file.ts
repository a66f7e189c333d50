// A model's changes as a partial plan file. The links that the rules depend on are made here, not by the model.
import { z } from 'zod';
import { isNone } from '../formats/shared/text/words.ts';
import type { ProposalRequest } from '../plan/api/planning.ts';
import { contentOf, downstreamOf, findContent } from '../plan/model/graph.ts';
import { Problem } from '../plan/model/problem.ts';
import { runOf } from '../plan/model/runs.ts';
import type { PlanState } from '../plan/model/state.ts';
import type { StepContent } from '../plan/model/step-fields.ts';
import { clipped } from '../plan/text/wording.ts';
import { idOf } from '../plan/views/plan-view.ts';

const id = z.union([z.string(), z.number()]).transform((name) =>
  String(name)
    .replace(/^step /i, '')
    .trim(),
);
const text = z
  .string()
  .nullish()
  .transform((words) => (words?.trim() && !isNone(words.trim()) ? words.trim() : undefined));
const ids = z
  .array(id)
  .nullish()
  .transform((names) => names?.filter((name) => name && !isNone(name)));

/** Looser than the shape that is asked for: not every endpoint enforces that. */
export const changesSchema = z.object({
  summary: text,
  goal: text,
  done_when: text,
  steps: z.array(
    z.object({
      id,
      title: z.string().trim().min(1),
      description: text,
      depends_on: ids,
      tool: text,
      risk: text,
      irreversible: z.boolean().nullish(),
    }),
  ),
  remove: ids,
});

type Changes = z.output<typeof changesSchema>;
type ChangedStep = Changes['steps'][number];
type FileStep = Record<string, unknown>;

function refuse(fault: string): never {
  throw new Problem('invalid_request', fault);
}

/** A model may mark a step irreversible, and never clear one. */
function wordingOf({ title, description, tool, risk, irreversible }: ChangedStep): FileStep {
  return { title, description, tool, risk, irreversible: irreversible || undefined };
}

/** As much of a description as the model is shown. */
export function shownDescription(description: string): string {
  return clipped(description, 600);
}

/** The model's copy of a long description replaces only the part that it was shown. */
function withUnseenRest(whole: string, written: string | undefined): string | undefined {
  const shown = shownDescription(whole);
  if (written === undefined || shown === whole) return written;
  const start = written.replace(/(…|\.{3})$/, '');
  if (whole.startsWith(start)) return undefined;
  const seen = shown.slice(0, -1);
  const endsAtCut = start !== written || start.endsWith(seen.slice(-20));
  return `${start}${endsAtCut ? '' : '\n\n…'}${whole.slice(seen.length)}`;
}

function freeIds(state: PlanState, steps: readonly ChangedStep[], idFor: (nth: number) => string): Map<string, string> {
  let nth = 0;
  const free = (): string => {
    while (state.graph.uidOf.has(idFor(nth))) nth += 1;
    return idFor(nth++);
  };
  return new Map(steps.map((step) => [step.id, free()]));
}

function partsOf(state: PlanState, whole: StepContent, { steps }: Changes): FileStep[] {
  if (steps.length < 2) refuse('Give two parts or more.');
  const names = freeIds(state, steps, (nth) => `${whole.id}.${nth + 1}`);
  return steps.map((step, position) => ({
    ...wordingOf(step),
    uid: `new-${position}`,
    id: names.get(step.id),
    parent: whole.id,
    // The split step keeps its dependencies. Its done-when moves to the last part, since a group gives no evidence.
    dependsOn: (step.depends_on ?? []).flatMap((name) => names.get(name) ?? []),
    doneWhen: position === steps.length - 1 ? whole.doneWhen : undefined,
  }));
}

function editsOf(state: PlanState, { steps, remove = [] }: Changes, failed: StepContent | undefined): FileStep[] {
  const known = (name: string): StepContent | undefined => findContent(state.graph, state.graph.uidOf.get(name) ?? '');
  const later = failed && downstreamOf(state.graph, [failed.uid]);
  const mayChange = ({ uid }: StepContent): boolean =>
    runOf(state, uid).status === 'pending' && (later?.has(uid) ?? true);
  const fixed = (step: StepContent): never =>
    refuse(
      `Step ${step.id} is ${runOf(state, step.uid).status.replace('_', ' ')} and not yours to change. Leave it out.`,
    );
  const needsOf = (step: StepContent): string[] => step.dependsOn.map((uid) => idOf(state, uid));

  // Models often repeat the failed step, or give its number to the step that replaces it.
  const isNew = (step: ChangedStep): boolean =>
    !known(step.id) || (step.id === failed?.id && step.title !== failed.title);
  const added = steps.filter(isNew);
  const follows = ({ depends_on: needs = [] }: ChangedStep): boolean =>
    needs.some((name) => later?.has(known(name)?.uid ?? ''));
  const replacements = failed ? added.filter((step) => !follows(step)) : [];
  if (failed && replacements.length === 0) refuse(`Add a new step, with a new id, that replaces step ${failed.id}.`);
  // Step 3 is replaced by 3b, and 3b by 3c.
  const stem = failed?.replaces ? failed.id.replace(/[b-z]$/, '') : failed?.id;
  const names = freeIds(state, replacements, (nth) => `${stem}${nth < 25 ? String.fromCharCode(98 + nth) : `-${nth}`}`);
  const renamed = (needs: string[]): string[] => needs.map((name) => names.get(name) ?? name);

  // The work of a removed irreversible step may have moved into any step that the model wrote.
  const removesIrreversible = remove.some((name) => name !== failed?.id && known(name)?.irreversible);

  const written = steps.flatMap((step, position): FileStep[] => {
    const old = isNew(step) ? undefined : known(step.id);
    if (old && !mayChange(old)) return old.title === step.title ? [] : fixed(old);
    const dependsOn = renamed(step.depends_on ?? (old ? needsOf(old) : []));
    const description = old ? withUnseenRest(old.description, step.description) : step.description;
    const isReworded = step.title !== old?.title || (description ?? old.description) !== old.description;
    const irreversible = step.irreversible || (isReworded && (removesIrreversible || old?.irreversible));
    const entry = {
      ...wordingOf({ ...step, description, irreversible }),
      uid: old?.uid ?? `new-${position}`,
      id: names.get(step.id) ?? step.id,
      dependsOn,
    };
    if (!failed || !replacements.includes(step)) return [entry];
    const needs = dependsOn.filter((name) => name !== failed.id && name !== entry.id);
    const doneWhen = step === replacements.at(-1) ? failed.doneWhen : undefined;
    return [{ ...entry, replaces: failed.id, dependsOn: needs.length > 0 ? needs : needsOf(failed), doneWhen }];
  });
  const cancelled = remove
    .filter((name) => name !== failed?.id)
    .map((name): FileStep => {
      const step = known(name) ?? refuse(`"remove" names "${name}", which is no step.`);
      if (!mayChange(step)) fixed(step);
      return { uid: step.uid, id: step.id, title: step.title, dependsOn: needsOf(step), status: 'cancelled' };
    });
  return [...written.filter((step) => !cancelled.some(({ uid }) => uid === step.uid)), ...cancelled];
}

/** Throws a `Problem` that says what the model got wrong. `uid` is the step that the request is about. */
export function revisionFile(
  state: PlanState,
  kind: ProposalRequest['kind'],
  uid: string | undefined,
  changes: Changes,
): string {
  if (new Set(changes.steps.map((step) => step.id)).size < changes.steps.length) refuse('Give each step its own id.');
  const subject = uid === undefined ? undefined : contentOf(state.graph, uid);
  const steps = subject && kind === 'split' ? partsOf(state, subject, changes) : editsOf(state, changes, subject);
  const fields = kind === 'comments' ? { goal: changes.goal, doneWhen: changes.done_when } : {};
  return JSON.stringify({ title: state.content.fields.title, ...fields, steps }, null, 2);
}
