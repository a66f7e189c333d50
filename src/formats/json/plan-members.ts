// The members of a JSON plan other than its steps.
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { flagSchema } from '../../plan/model/schema.ts';
import { markSafeguardsIn } from '../shared/outline/listed-safeguards.ts';
import { flagKindOf, type ParsedFlag, readFlag, setIrreversible } from '../shared/steps/flags.ts';
import { StepIndex } from '../shared/steps/references.ts';
import { countOf, isObject, JsonFields, listOf, paragraphs, textOf } from '../shared/text/json-values.ts';
import { fieldsOn } from '../shared/text/labels.ts';
import { asFields, asksForReview } from '../shared/text/safeguards.ts';
import { parseDepth } from '../shared/text/words.ts';

/** The server's own state, and the chat and message ids that OpenClaw saves. */
const NOT_CONTENT =
  /^(?:id|url|key|project|agent|status|holds|block|revision|seq|createdat|updatedat|progress|findings|comments|source|version|sessionid|agentid|feishu|telegram|\$schema|warning|message)$/;

function records<Item>(value: unknown, firstKey: string, read: (members: JsonFields) => Item): Item[] {
  return listOf(value).map((item) => read(new JsonFields(isObject(item) ? item : { [firstKey]: item })));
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
    if (kind === 'irreversible') setIrreversible(steps, names.length > 0 ? refs : index.mentionedIn(text));
    const step = refs[0] ?? names[0];
    return step === undefined ? { kind, text } : { kind, text, step };
  });
}

export function applyPlanMembers(members: JsonFields, parsed: ParsedPlan): void {
  const set = <Key extends keyof ParsedPlan>(
    key: Key,
    value: unknown,
    read: (value: unknown) => ParsedPlan[Key],
  ): void => {
    const result = value === undefined ? undefined : read(value);
    if (result !== undefined) parsed[key] = result;
  };
  const limit = (value: unknown): number | undefined => Math.floor(countOf(value) ?? 0) || undefined;
  set('title', members.take('title', 'name'), textOf);
  set('goal', members.take('goal', 'objective', 'mission', 'overview', 'task'), textOf);
  set('doneWhen', members.take('donewhen'), textOf);
  set('assumptions', members.take('assumptions'), (value) => listOf(value).map(textOf));
  set('depth', members.take('depth'), (value) => parseDepth(textOf(value)));
  set('maxAttempts', members.take('maxattempts'), limit);
  set('maxSteps', members.take('maxsteps'), limit);
  set('estimatedLoc', members.take('estimatedloc'), (value) => countOf(value) ?? null);
  set('flags', members.take('flags'), (value) => readFlags(value, parsed));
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
    records(
      listOf(value).filter((file) => !isObject(file) || file.inferred !== true),
      'path',
      (file) => ({ path: file.text('path') ?? '', changeType: file.text('changetype') ?? '' }),
    ),
  );
  // An export's checks were inferred from its text, and are inferred again.
  if (members.has('seq')) members.take('checks');
  const notes = members.text('notes');
  const metadata = members.take('metadata');
  const rest = members.rest(NOT_CONTENT);
  const others = [...rest, ...(isObject(metadata) ? new JsonFields(metadata).rest(NOT_CONTENT) : [])];
  if (others.map(asFields).flatMap(fieldsOn).some(asksForReview)) parsed.depth = 'deep';
  markSafeguardsIn([notes, ...others, ...(parsed.risks ?? []).map(({ risk }) => risk)], parsed);
  if (notes !== undefined || rest.length > 0) parsed.notes = paragraphs([notes, ...rest]);
}
