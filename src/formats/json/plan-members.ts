// The members of a JSON plan other than its steps.
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { flagSchema } from '../../plan/model/schema.ts';
import { flagKindOf, markIrreversible, type ParsedFlag, readFlag } from '../flags.ts';
import { fieldsOn } from '../labels.ts';
import { readSafeguardsBeside } from '../markdown/listed-safeguards.ts';
import { asksForReview } from '../markdown/plan-fields.ts';
import { StepIndex } from '../references.ts';
import { asFields } from '../safeguards.ts';
import { depthOf } from '../words.ts';
import { countOf, isObject, listOf, Members, paragraphs, textOf } from './values.ts';

/** The server's own state, and the chat and message ids that OpenClaw saves. */
const NOT_CONTENT =
  /^(?:id|url|key|project|agent|status|holds|block|revision|seq|createdat|updatedat|progress|findings|comments|source|version|sessionid|agentid|feishu|telegram|\$schema|warning|message)$/;

function records<Item>(value: unknown, firstKey: string, read: (members: Members) => Item): Item[] {
  return listOf(value).map((item) => read(new Members(isObject(item) ? item : { [firstKey]: item })));
}

function readFlags(value: unknown, { steps }: ParsedPlan): ParsedFlag[] {
  const index = StepIndex.counting(steps);
  return listOf(value).map((item) => {
    if (!isObject(item)) return readFlag(textOf(item), steps, index);
    const text = textOf(item.text);
    const kind = flagSchema.shape.kind.safeParse(item.kind).data ?? flagKindOf(text);
    const names = listOf(item.step ?? item.steps)
      .map(textOf)
      .filter(Boolean);
    if (names.length === 0 && !item.kind) return readFlag(text, steps, index);
    const refs = names.flatMap((name) => index.byId(name) ?? index.read(name).refs);
    if (kind === 'irreversible') markIrreversible(steps, names.length > 0 ? refs : index.mentionedIn(text));
    const step = refs[0] ?? names[0];
    return step === undefined ? { kind, text } : { kind, text, step };
  });
}

export function readPlanMembers(members: Members, draft: ParsedPlan): void {
  const set = <Key extends keyof ParsedPlan>(
    key: Key,
    value: unknown,
    read: (value: unknown) => ParsedPlan[Key],
  ): void => {
    const result = value === undefined ? undefined : read(value);
    if (result !== undefined) draft[key] = result;
  };
  const limit = (value: unknown): number | undefined => Math.floor(countOf(value) ?? 0) || undefined;
  set('title', members.take('title', 'name'), textOf);
  set('goal', members.take('goal', 'objective', 'mission', 'overview', 'task'), textOf);
  set('doneWhen', members.take('donewhen'), textOf);
  set('assumptions', members.take('assumptions'), (value) => listOf(value).map(textOf));
  set('depth', members.take('depth'), (value) => depthOf(textOf(value)));
  set('maxAttempts', members.take('maxattempts'), limit);
  set('maxSteps', members.take('maxsteps'), limit);
  set('estimatedLoc', members.take('estimatedloc'), (value) => countOf(value) ?? null);
  set('flags', members.take('flags'), (value) => readFlags(value, draft));
  set('risks', members.take('risks'), (value) =>
    records(value, 'risk', (risk) => ({
      risk: risk.text('risk', 'description', 'title') ?? '',
      mitigation: risk.text('mitigation') ?? '',
      severity: risk.text('severity') ?? '',
    })),
  );
  set('apis', members.take('apis'), (value) =>
    records(value, 'name', (api) => ({
      name: api.text('name') ?? '',
      versionRequirement: api.text('versionrequirement', 'version') ?? '',
      purpose: api.text('purpose') ?? '',
    })),
  );
  set('files', members.take('filesaffected', 'files'), (value) =>
    records(value, 'path', (file) => ({ path: file.text('path') ?? '', changeType: file.text('changetype') ?? '' })),
  );
  const notes = members.text('notes');
  const metadata = members.take('metadata');
  const rest = members.rest(NOT_CONTENT);
  const others = [...rest, ...(isObject(metadata) ? new Members(metadata).rest(NOT_CONTENT) : [])];
  if (others.map(asFields).flatMap(fieldsOn).some(asksForReview)) draft.depth = 'deep';
  readSafeguardsBeside([notes, ...others, ...(draft.risks ?? []).map(({ risk }) => risk)], draft);
  if (notes !== undefined || rest.length > 0) draft.notes = paragraphs([notes, ...rest]);
}
