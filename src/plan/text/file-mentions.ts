// What a plan's words say of each file that they name: whether it is changed, and how.
import { type PathInText, pathsIn } from './paths.ts';
import { type ProseLine, proseLines } from './prose.ts';

/** Empty where the words do not say which. */
export type ChangeType = 'create' | 'modify' | 'delete' | '';

export interface FileMention {
  path: string;
  /**
   * `subject`: a title, label or list names it. `object`: a sentence changes it. `passing`: it is only spoken of.
   * `reference`: it is a model, a source, or said to stay as it is.
   */
  role: 'subject' | 'object' | 'passing' | 'reference';
  changeType: ChangeType;
  /** It stands in a section such as "Files to modify". */
  inSummary: boolean;
  line: string;
}

const CHANGE_VERB =
  /\b(?:creat|add|updat|modif|edit|chang|writ|rewrit|implement|delet|remov|renam|mov|replac|extend|refactor|fix|patch|regist|wir|export|expos|defin|document|bump|insert|append|generat|scaffold|introduc|extract|split|adjust|configur|migrat|convert|put|set|stor|accept|handl|enabl|disabl|cover|drop)(?:e|y|er|es|s|ies)?\b|\bnew\b|创建|新建|新增|修改|更新|删除|添加|实现|作成|追加|修正|\b(?:crear|modificar|actualizar|añadir|agregar)\b/i;
/** The words just before a file that is only read: "same pattern as", "see", "copied from". */
const REFERENCE_BEFORE =
  /\b(?:as(?: in| with)?|like|see|per|cf|e\.g\.?|similar(?:ly)? to|based on|model(?:l?ed)? (?:on|after)|according to|refer(?:ence)?s?(?: to)?|follow(?:s|ing)?|mirror(?:s|ing)?|match(?:es|ing)?|reus(?:e|es|ing)|us(?:e|es|ing)|via|read(?:s|ing)?|review|inspect|study|run(?:s|ning)?|import(?:s|ing)?|calls?|against|(?:pattern|example|convention|style|approach|already|defined|described|documented|found|done|used|existing \w+)s? (?:in|of|at)|(?:do not|don't|never|without) \w+)\W{0,6}(?:(?:the|an?|existing|our|both|how|what)\W{1,4}){0,3}$|参考|参照/i;
const SOURCE_BEFORE = /\bfrom\W{1,4}(?:(?:the|both|existing)\W{1,4}){0,2}$/i;
const TAKES_OUT = /\b(?:remove|delete|drop|move|strip|extract)\b/i;
const UNCHANGED_AFTER =
  /^.{0,40}?(?:\bno (?:code )?changes?\b|\bunchanged\b|\bread[- ]only\b|\b(?:for|as an?) (?:reference|model|template|example)\b|[(—–|-] ?reference\b|\breference only\b|\b(?:pattern|template) to follow|\bdo not (?:modify|touch|change|edit))|^\W{0,3}(?:does|already)\b/i;
const REFERENCE_CAPTION =
  /\b(?:references?|read(?:ing)?|reus(?:e|ed)|patterns?|unchanged|untouched|not|no changes?|out of scope|related|context|sources?|consult\w*)\b|参考/i;
const FILES_CAPTION =
  /^(?:\W*\w+){0,3}?\W*\b(?:files?|archivos|ficheros)\b(?!\W+(?:format|structure|layout|tree|upload|system|size))|文件|ファイル/i;
const FILE_LABEL =
  /^\W*(?:(?:new|target|test|affected|modified|changed) )?(?:files?(?:\(s\))?(?: (?:to )?\w+)?|paths?|location|where|create|modify|edit|update|delete|new|tests?|文件|ファイル|archivos?)\W{0,3}[:：]/i;
const REFERENCE_LABEL =
  /^\W*(?:references?|refs?|see(?: also)?|patterns?|read(?: first)?|context|sources?|run|verify|spec)\W{0,3}[:：]/i;
const ONLY_MARKS = /^[\s*_|[(]*(?:(?:new|modify|create|delete|edit|update)\W{1,6})?$/i;
const ENDS_SUBJECT = /^[*_]*(?:$|\s*[:：|(（,]|\s+[-–—→]+\s|\s*—)/;
const JOINS_PATHS = /^[\s*,+&]*(?:\([^()]*\)[\s,]*)?(?:(?:and|or)\s+)?$/;
/** "In `a.ts`, add …", and "Test both in `a.test.ts`". */
const PLACE_BEFORE = /\b(?:in|to|into|inside|within|at)\W{1,4}(?:(?:the|an?|new|existing|file)\W{1,4}){0,3}$/i;
const CREATED_BEFORE =
  /(?:\b(?:create|scaffold|generate|crear)|\bnew|创建|新建|作成)\W{0,6}(?:(?:the|an?|new|file|module|script|test|component|migration|page)\W{1,5}){0,4}$|^\W*add\W{1,4}(?:an? )?$/i;
const CREATED_AFTER =
  /^[*_]*\s*(?:[(（[|:—–-]\s*\W{0,3})(?:(?:new|created?)(?: file)?\W{0,3}(?:$|[)|\],;—–-])|新建|新增|新規)/i;
const DELETED_BEFORE = /\b(?:delete|remove)\W{1,6}(?:(?:the|old|unused|obsolete|file)\W{1,4}){0,3}$/i;
const DELETED_AFTER = /^[*_]*\s*[(|:—–-]\s*\W{0,3}(?:delete|remove)d?(?: file)?\W{0,3}(?:$|[)|])/i;
const MODIFIED_BEFORE =
  /\b(?:modify|update|edit|change|extend|fix|patch|refactor|rewrite|replace|existing)\W{1,6}(?:(?:the|file)\W{1,4}){0,2}$/i;
const MODIFIED_AFTER = /^[*_]*\s*[(|:—–-]\s*\W{0,3}(?:modif|update|edit|existing|(?:after |around |~)?lines? ~?\d)/i;
const MAY_BE_EITHER =
  /\b(?:create|add|new)\W{0,2}(?:\/|or|and)\W{0,2}(?:modif|updat|edit|extend|chang)|\b(?:modif|updat|edit|extend)\w*\W{0,2}(?:\/|or|and)\W{0,2}(?:create|add)|\bif (?:it |they )?(?:does(?: not|n't)|is missing|missing|absent|needed|not|exists|present)/i;
const SENTENCE_START = /^.*(?:[.;!?] |。)/;
/** The first line of a code sample often names its file: "// src/a.ts". */
const PATH_COMMENT = /^(?:\/\/|#|--|<!--|\/\*) ?(?:file: )?\S+(?: \(?new\)?| -->| \*\/)?$/i;

function changeTypeOf(before: string, after: string, found: PathInText, caption: string): ChangeType {
  if (MAY_BE_EITHER.test(before) || MAY_BE_EITHER.test(after.slice(0, 80))) return '';
  if (CREATED_AFTER.test(after)) return 'create';
  if (found.hasLines || MODIFIED_AFTER.test(after)) return 'modify';
  if (CREATED_BEFORE.test(before)) return 'create';
  if (DELETED_BEFORE.test(before) || DELETED_AFTER.test(after)) return 'delete';
  if (MODIFIED_BEFORE.test(before)) return 'modify';
  if (PLACE_BEFORE.test(before))
    return /\b(?:create|implement|write|define|new)\b|\btests?\b/i.test(before) ? '' : 'modify';
  if (MAY_BE_EITHER.test(caption) || !ONLY_MARKS.test(before)) return '';
  if (/\b(?:created?|new)\b|新建|新增/i.test(caption)) return 'create';
  if (/\b(?:deleted?|removed?)\b/i.test(caption)) return 'delete';
  return /\b(?:modif(?:y|ied)|update|edit)\b/i.test(caption) ? 'modify' : '';
}

function roleOf(line: ProseLine, before: string, after: string, isTitle: boolean): FileMention['role'] {
  const clause = before.replace(SENTENCE_START, '');
  const isSource = SOURCE_BEFORE.test(clause) && !TAKES_OUT.test(clause);
  if (isSource || REFERENCE_BEFORE.test(clause) || UNCHANGED_AFTER.test(after) || REFERENCE_LABEL.test(before))
    return 'reference';
  if (isTitle) return 'subject';
  const label = FILE_LABEL.exec(before)?.[0];
  if (label && before.length - label.length < 16) return 'subject';
  const leads = ONLY_MARKS.test(line.kind === 'row' ? before.slice(before.lastIndexOf('|')) : before);
  if (leads && ENDS_SUBJECT.test(after)) return 'subject';
  const isChanged = CHANGE_VERB.test(clause) || (PLACE_BEFORE.test(clause) && clause.length < 20);
  return isChanged ? 'object' : 'passing';
}

function mentionsOn(line: ProseLine, isTitle: boolean): FileMention[] {
  const { text, under, kind } = line;
  if (kind === 'code' && !PATH_COMMENT.test(text)) return [];
  const paths = pathsIn(text);
  if (paths.length === 0) return [];
  const captions = under.filter((caption) => caption !== text);
  const caption = captions.at(-1) ?? '';
  const isReferenceList = REFERENCE_CAPTION.test(caption) && !CHANGE_VERB.test(caption.replace(/\b(?:not?) \w+/i, ''));
  const inSummary = captions.some((each) => FILES_CAPTION.test(each));
  const mentions: FileMention[] = [];
  paths.forEach((found, at) => {
    const [before, after] = [text.slice(Math.max(0, found.start - 200), found.start), text.slice(found.end)];
    const previous = mentions.at(-1);
    const follows = previous && JOINS_PATHS.test(text.slice(paths[at - 1]?.end, found.start)) ? previous : undefined;
    const said = kind === 'code' ? 'object' : (follows?.role ?? roleOf(line, before, after, isTitle));
    const role = isReferenceList ? 'reference' : said;
    const changeType = changeTypeOf(before, after, found, caption) || (follows?.changeType ?? '');
    mentions.push({ path: found.path, role, changeType, inSummary, line: text });
  });
  return mentions;
}

export function mentionsInTitle(title: string): FileMention[] {
  return mentionsOn({ text: title, kind: 'text', indent: 0, language: '', under: [] }, true);
}

export function mentionsIn(markdown: string): FileMention[] {
  const mentions: FileMention[] = [];
  if (markdown) for (const line of proseLines(markdown)) mentions.push(...mentionsOn(line, false));
  return mentions;
}
