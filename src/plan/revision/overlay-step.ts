// Applies one step of a file to the plan's existing version of that step.

import type { ParsedStep, StepRef } from '../model/parsed-plan.ts';
import type { Finding, StepStatus } from '../model/schema.ts';
import { blankStep, type IrreversibleMarks, mapDetails, type StepContent } from '../model/step-fields.ts';
import { clipped } from '../text/wording.ts';
import type { References } from './references.ts';

export interface StepOverlayOptions {
  partial: boolean;
  edit: boolean;
  native: boolean;
  references: References;
  /** A step's status, counting the file's failure marks. Groups and new steps are pending. */
  statusOfStep: (uid: string) => StepStatus;
}

interface Placed {
  parsed: ParsedStep;
  position: number;
  uid: string;
  known: StepContent | undefined;
}

/** The id that "6a" or "6.1" is a part of. */
export function wholeIdOf(id: string | undefined): string | undefined {
  return id?.match(/^(.*\d)(?:[a-z]|\.\d+|\.[a-z])$/i)?.[1];
}

export function overlayStep(placed: Placed, options: StepOverlayOptions): StepContent {
  const { parsed, position, uid, known } = placed;
  const { references, partial } = options;
  const standing = options.statusOfStep(uid);
  // A line about a step that has run is usually a reminder of it, not its whole text again.
  const sparse = known !== undefined && (partial || standing !== 'pending');
  const unstated = sparse ? known : blankStep(uid);
  const stated = <Value>(value: Value | undefined, otherwise: Value): Value =>
    value === undefined ? otherwise : value;

  const faults: Finding[] = [];
  const fault = (code: string, message: string, remedy: string): void => {
    const severity = options.native ? 'error' : 'warning';
    faults.push({ code, severity, step: uid, message, remedy, ...(parsed.line && { line: parsed.line }) });
  };
  const name = `Step ${parsed.id ?? known?.id ?? position + 1}`;
  const link = (ref: StepRef, code: string, relation: string): string | null => {
    const target = references.resolve(ref);
    const message = `${name} ${relation} "${clipped(String(ref), 80)}", which is no step of this plan.`;
    if (target === undefined) fault(code, message, 'Name a step that exists, or add the missing one.');
    return target ?? null;
  };
  const optionalLink = (ref: StepRef | null | undefined, otherwise: string | null, ...how: [string, string]) =>
    ref === undefined ? otherwise : ref === null ? null : link(ref, ...how);

  if (references.isRepeat(position)) {
    fault('duplicate_id', `More than one step has the id "${parsed.id}".`, 'Give each step an id of its own.');
  }
  const dependsOn = parsed.dependsOn?.flatMap((ref) => link(ref, 'unknown_dependency', 'depends on') ?? []);
  if (sparse && !dependsOn) faults.push(...known.faults.filter(({ code }) => code === 'unknown_dependency'));
  let replaces = optionalLink(parsed.replaces, known?.replaces ?? null, 'unknown_replaced_step', 'replaces');
  if (replaces === uid) replaces = references.formerly(String(parsed.replaces))?.uid ?? null;

  return {
    ...blankStep(uid),
    id: parsed.id ?? known?.id ?? '',
    ownId: ownsId(placed, options),
    title: parsed.title || unstated.title,
    description: stated(parsed.description, unstated.description),
    ...dependenciesOf(dependsOn, parsed, sparse ? known : undefined, options, standing),
    parent: optionalLink(parsed.parent, unstated.parent, 'unknown_parent', 'belongs to'),
    replaces: replaces === uid ? null : replaces,
    ...mapDetails((field) => stated(parsed[field], unstated[field])),
    irreversible: known?.irreversible ?? false,
    marks: marksOf(placed, options, unstated.marks),
    dropped: parsed.status === undefined ? partial && unstated.dropped : parsed.status === 'cancelled',
    faults,
  };
}

function ownsId({ parsed, known, position }: Placed, { edit, references }: StepOverlayOptions): boolean {
  if (references.isRepeat(position)) return false;
  if (known && (parsed.id === undefined || (edit && parsed.id === known.id))) return known.ownId;
  return parsed.id !== undefined;
}

function dependenciesOf(
  stated: string[] | undefined,
  parsed: ParsedStep,
  sparse: StepContent | undefined,
  { references, partial }: StepOverlayOptions,
  standing: StepStatus,
): Pick<StepContent, 'dependsOn' | 'impliedDependsOn'> {
  if (sparse && !stated) return { dependsOn: sparse.dependsOn, impliedDependsOn: sparse.impliedDependsOn };
  const inFile = (parsed.impliedDependsOn ?? []).flatMap((ref) => references.resolve(ref) ?? []);
  // Reordering lines changes implied dependencies, except those of a step that has started.
  const hasStarted = standing === 'in_progress' || standing === 'completed';
  const implied = sparse && hasStarted ? sparse.impliedDependsOn : sparse && partial ? [] : inFile;
  const isStated = new Set(stated);
  return {
    dependsOn: [...new Set([...isStated, ...implied])],
    impliedDependsOn: [...new Set(implied)].filter((uid) => !isStated.has(uid)),
  };
}

function marksOf(
  { parsed, known }: Placed,
  { edit, references }: StepOverlayOptions,
  unstated: IrreversibleMarks,
): IrreversibleMarks {
  const marks = { ...known?.marks };
  if (edit) {
    const changed = parsed.irreversible !== undefined && parsed.irreversible !== (known?.irreversible ?? false);
    // A mark that came from the old words would go with them.
    const isReworded = parsed.title !== known?.title || (parsed.description ?? known.description) !== known.description;
    const restated = parsed.irreversible === true && isReworded && marks.inferred !== undefined;
    if (changed || restated) marks.reviewer = parsed.irreversible;
  } else if (parsed.irreversible ?? unstated.declared) marks.declared = true;
  else delete marks.declared;

  const whole = known ? undefined : references.formerly(wholeIdOf(parsed.id) ?? '');
  if (whole?.irreversible) marks.inheritedFrom = whole.id;
  return marks;
}
