// Turns the ways people name steps ("Tasks 1-3", a title, "all of the above") into positions.

import { LIMITS } from '../../../plan/model/limits.ts';
import type { ParsedStep, StepRef } from '../../../plan/model/parsed-plan.ts';
import { Problem } from '../../../plan/model/problem.ts';
import { numeral } from '../../../plan/text/wording.ts';
import { isNone } from '../text/words.ts';

export const STEP_WORD =
  'sub-?task|task|step|item|paso|passo|tarea|étape|schritt|任务|任務|步骤|タスク|ステップ|手順|작업';
export const PHASE_WORD =
  'phase|stage|milestone|chunk|part|wave|sprint|epic|week|day|batch|fase|etapa|阶段|階段|フェーズ|단계';

const KEYWORD = `(?:(${STEP_WORD})|(${PHASE_WORD}))s?`;
const ID = '[a-z]{0,12}-?\\d{1,9}[a-z]?(?:\\.\\d{1,9}[a-z]?){0,15}';
const LEADING_KEYWORD = new RegExp(`^${KEYWORD}(?![a-z-])[ :#]{0,3}`, 'i');
/** "Requires Step 1", "the schema from Task 2"; but not "parallel with Task 3". */
const LEAD_IN = new RegExp(
  `^(?:(?!parallel|concurrent|alongside|independent|no |not |blocks |before |except |unlike )[\\p{L}'-]{1,20} ){1,6}?(?=(?:${STEP_WORD}|${PHASE_WORD})s? #?\\d|T\\d{3})`,
  'iu',
);
const RANGE = new RegExp(
  `^(${ID}) ?(?:[-–—~〜～]|\\.\\.\\.?|to |through |thru |至|到|から) ?(?:(?:${STEP_WORD}|${PHASE_WORD}) ?)?(${ID})(?![\\w-])`,
  'i',
);
const LEADING_ID = new RegExp(`^(?:[a-z]{1,12}\\d{0,9}(?:-\\d{1,9}){1,4}|${ID})(?![a-z\\d])`, 'i');
const MENTION = new RegExp(
  `(?:(?<![a-z])${KEYWORD}[ :#]{0,3}${ID}|\\b[a-z]{1,6}-?\\d{1,9}[a-z]?(?:[.-]\\d{1,4})?\\b)(?:(?:, and |, ?| and | & | ?[-–/、] ?| to | through )${ID}\\b){0,200}`,
  'gi',
);
const ALL_ABOVE =
  /^(?:all(?: of)?(?: the)?(?: (?:previous|prior|preceding|earlier|other))?(?: (?:steps|tasks|phases))?(?: above)?|everything(?: above| else| before)?)(?: (?:are |being )?(?:complete|completed|done))?$|^(?:以上|上記|前面)?(?:全部|所有|すべて|全て)の?(?:前置)?(?:任务|タスク)?$/i;
const PREVIOUS = /^(?:the )?(?:(?:previous|prior|preceding)(?: (?:step|task|one))?|(?:step |task )?above)$|^上一步$/i;
const AFTER_NUMBER = /^(?:$|[:.)]|(?:is |are |must |being |to be )|complet|done|finish|first|完成|完了)/i;
const NONE_FIRST = /^(?:(?:none|nothing|n\/a)(?:$|[.,;:]| [-–—])|no (?:dependenc|prereq|blocker)|无依赖|なし)/i;
const BRACKETS = /[(（][^()（）]*[)）]/g;

const SIMPLE_LIST = /^step (\w+)(?:, step (\w+))?(?:, step (\w+))?$/;
const QUOTED_ID = /step ("(?:[^"\\]|\\.){0,400}"),?/g;
const MARKUP = /\]\([^()\s]*\)|[*`[\]"“”]|(?<![\p{L}\d])_|_(?![\p{L}\d])|\((?:was|implied)\b[^()]*\)/giu;
const CONJUNCTION = / (?:and|&|\+|then|->|→) |(?<=\d) ?[/+&和与及と・] ?/i;
const LIST_SEPARATOR = /[,;，、；]|\. /;
const NUMBER_IN_CODED_ID = /^(?:t|task|step)-?0*(\d.*)$/i;
const BRACKETED_STEP = /^.(?:(?:tasks?|steps?|phases?) \d|T\d)/i;
const WORD_AFTER_TITLE = / (?:completion|completed?|done|phase)$/i;

export interface ParsedRefs {
  /** Positions, and the ids of steps that the file does not hold. */
  refs: StepRef[];
  /** The parts that name no step. */
  rest: string[];
  /** The text says more than its references: a reason, or a part that names no step. */
  saysMore: boolean;
  byTitle: boolean;
}

export function titleKey(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();
}

export class StepIndex {
  private readonly steps: readonly ParsedStep[];
  private readonly ids = new Map<string, number>();
  private readonly aliases = new Map<string, number>();
  private titles: Map<string, number> | undefined;
  private expanded = 0;

  constructor(steps: readonly ParsedStep[]) {
    this.steps = steps;
    steps.forEach(({ id }, position) => {
      if (id === undefined) return;
      if (!this.ids.has(id)) this.ids.set(id, position);
      this.alias(id, position);
      const coded = NUMBER_IN_CODED_ID.exec(id)?.[1];
      if (coded) this.alias(coded, position);
    });
  }

  /** An index in which a step without an id is known by its position from 1. */
  static counting(steps: readonly ParsedStep[]): StepIndex {
    const index = new StepIndex(steps);
    steps.forEach(({ id }, position) => {
      if (id === undefined) index.alias(String(position + 1), position);
    });
    return index;
  }

  /** Another name for a step. The first step to claim a name keeps it. */
  alias(name: string, position: number): void {
    if (!this.aliases.has(name.toLowerCase())) this.aliases.set(name.toLowerCase(), position);
  }

  byId(id: string): number | undefined {
    const lower = id.toLowerCase();
    return this.ids.get(id) ?? this.aliases.get(lower) ?? this.aliases.get(lower.replace(/^t?0*(?=\d)/, ''));
  }

  byTitle(title: string): number | undefined {
    this.titles ??= new Map(this.steps.map((step, at): [string, number] => [titleKey(step.title), at]).reverse());
    const key = titleKey(title);
    return key ? this.titles.get(key) : undefined;
  }

  /** Counts dependencies as they are spelled out, since a few ranges can stand for millions. */
  countDependencies(count: number): void {
    this.expanded += count;
    if (this.expanded <= LIMITS.dependencies * 4) return;
    const limit = numeral(LIMITS.dependencies);
    throw new Problem('too_many_dependencies', `The plan has more than ${limit} dependencies. Split it up.`);
  }

  /** The steps that a sentence names by keyword or coded id. */
  mentionedIn(sentence: string): StepRef[] {
    return [...sentence.matchAll(MENTION)].flatMap(({ 0: mention, 1: stepWord }) =>
      this.read(mention).refs.filter((ref) => typeof ref === 'number' || stepWord),
    );
  }

  /** Reads the value of a dependency line that belongs to the step at `from`. */
  read(value: string, from?: number): ParsedRefs {
    const found: ParsedRefs = { refs: [], rest: [], saysMore: false, byTitle: false };
    const plain = SIMPLE_LIST.exec(value)?.slice(1).filter(Boolean);
    if (plain?.every((id) => this.ids.has(id))) return { ...found, refs: plain.map((id) => this.ids.get(id) ?? id) };

    const unquoted = value.replace(QUOTED_ID, (whole, quoted: string) => {
      const id = unquote(quoted);
      if (id !== quoted) found.refs.push(this.ids.get(id) ?? id);
      return id === quoted ? whole : '';
    });
    const text = unquoted.replace(MARKUP, '').replace(/\s+/g, ' ').trim();
    if (isNone(text) || this.readTitle(text, found)) return found;
    const bare = text.replace(BRACKETS, '').trim();
    found.saysMore = bare !== text;
    if (isNone(bare) || NONE_FIRST.test(bare)) return { ...found, saysMore: true };
    const context = { from, phase: '', keyed: false };
    for (const part of bare.split(LIST_SEPARATOR)) {
      const piece = part.replace(/^ ?(?:and |& )|[.。]$/g, '').trim();
      if (!piece || this.readTitle(piece, found)) continue;
      const unread = piece.split(CONJUNCTION).filter((name) => !this.readName(name.trim(), context, found));
      if (unread.length > 0) found.rest.push(unread.join(' and '));
    }
    if (found.refs.length === 0) found.refs = this.bracketed(text);
    found.saysMore ||= found.rest.length > 0;
    return found;
  }

  /** "the schema (Task 2)" names its step only in the brackets. */
  private bracketed(text: string): StepRef[] {
    return (text.match(BRACKETS) ?? []).flatMap((aside) =>
      BRACKETED_STEP.test(aside) ? this.mentionedIn(aside.slice(1, -1)) : [],
    );
  }

  private readTitle(text: string, found: ParsedRefs): boolean {
    const own = /^\d+$/.test(text) ? undefined : this.ids.get(text);
    const position = own ?? (this.ids.has(text) ? undefined : this.byTitle(text));
    if (position === undefined) return false;
    found.refs.push(position);
    found.byTitle ||= own === undefined;
    return true;
  }

  private readName(text: string, context: Context, found: ParsedRefs): boolean {
    const named = text.replace(LEAD_IN, '');
    const keyword = LEADING_KEYWORD.exec(named);
    if (keyword) Object.assign(context, { phase: keyword[2] ?? '', keyed: true });
    const name = named.slice(keyword?.[0].length).replace(/^#/, '');
    const exact = this.find(name, context);
    const refs = exact === undefined ? (this.range(name, context) ?? this.relative(text, context.from)) : [exact];
    if (refs) {
      for (const ref of refs) found.refs.push(ref);
      return true;
    }
    if (this.readTitle(text.replace(WORD_AFTER_TITLE, ''), found)) return true;
    const id = LEADING_ID.exec(name)?.[0];
    if (!id) return false;
    const tail = name.slice(id.length).trim();
    const position = this.find(id, context);
    const coded = /^[a-z]/i.test(id);
    const titled = position !== undefined && titleKey(this.steps[position]?.title ?? '').startsWith(titleKey(tail));
    if (!keyword && !coded && !titled && !AFTER_NUMBER.test(tail)) return false;
    if (position === undefined && (context.phase || (coded && !keyword && !/^(?:T|TASK-)\d/.test(id)))) return false;
    found.refs.push(position ?? id);
    found.saysMore ||= tail !== '';
    return true;
  }

  private find(id: string, { from, phase }: Context): number | undefined {
    if (phase) return this.aliases.get(`${phase}-${id}`.toLowerCase()) ?? this.aliases.get(`phase-${id}`.toLowerCase());
    const parent = from === undefined ? undefined : this.steps[from]?.parent;
    return this.aliases.get(`${parent}/${id}`) ?? this.byId(id);
  }

  private range(text: string, context: Context): StepRef[] | undefined {
    const [, low, high] = RANGE.exec(text) ?? [];
    if (!low || !high) return undefined;
    const first = this.find(low, context);
    const last = this.find(low.replace(/\d+$/, high), context) ?? this.find(high, context);
    if (first !== undefined && last !== undefined) {
      if (first > last) return undefined;
      const shape = (at: number): string => (this.steps[at]?.id ?? '').replace(/\d+[a-z]?/g, '0');
      const shapes = [shape(first), shape(last)];
      return this.between(first, last + 1).filter((at) => shapes.includes(shape(at)));
    }
    const count = Number(high) - Number(low) + 1;
    if (context.phase || !/^\d+$/.test(low + high) || count < 2 || count > 1000) return undefined;
    if (!context.keyed && first === undefined && last === undefined) return undefined;
    return this.between(Number(low), Number(high) + 1).map((id) => this.find(String(id), context) ?? String(id));
  }

  private relative(text: string, from: number | undefined): number[] | undefined {
    const all = ALL_ABOVE.test(text);
    if (from === undefined || !(all || PREVIOUS.test(text))) return undefined;
    const groups = new Set<StepRef | null | undefined>();
    for (let at: StepRef | null | undefined = from; typeof at === 'number' && !groups.has(at); ) {
      groups.add(at);
      at = this.steps[at]?.parent;
    }
    const earlier = this.between(all ? 0 : Math.max(0, from - 1 - groups.size), from).filter((at) => !groups.has(at));
    return all ? earlier.filter((at) => this.steps[at + 1]?.parent !== at) : earlier.slice(-1);
  }

  private between(start: number, end: number): number[] {
    this.countDependencies(end - start);
    return Array.from({ length: end - start }, (_, offset) => start + offset);
  }
}

interface Context {
  from: number | undefined;
  /** The last keyword carries on through a list: "Phases 1 and 2". */
  phase: string;
  keyed: boolean;
}

/** A value in JSON quotes is taken literally. That is how the writers protect awkward text. */
export function unquote(text: string): string {
  if (text.length < 2 || !text.startsWith('"') || !text.endsWith('"')) return text;
  try {
    return JSON.parse(text) as string;
  } catch {
    return text;
  }
}
