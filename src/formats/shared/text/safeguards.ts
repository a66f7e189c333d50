// The words in which an author says that a step must wait for a person. Inference is in plan/checks.
import type { ParsedStep } from '../../../plan/model/parsed-plan.ts';
import { type Field, fieldOf, SEVERAL_FIELDS } from './labels.ts';
import { isYes, parseDepth } from './words.ts';

const IRREVERSIBLE =
  "irreversibl[ey]|irrevocabl[ey]|(?:not |non-?|un)reversible|(?:can ?not|can['’]t) be (?:undone|reversed|reverted|recalled|rolled back|taken back)|no (?:undo|way back|going back)\\b|no rollback(?= (?:is )?(?:possible|after|once|from)|\\W*$)|point of no return|one-way door|不可逆|无法撤销|元に戻せない|取り消せない";
/** The words before "approval": "my explicit", "a second human". */
const QUALIFIERS =
  "(?:(?:an?|the|my|your|explicit|human|manual|user|operator|reviewer|owner|final|prior|written|separate|second)(?:['’]s)? ){0,3}";
const CONSENT = '(?:confirmation|approval|sign[- ]?off|go-ahead)';
const CONFIRMATION = [
  `(?:requir(?:es?|ing)|need(?:s|ing)?|(?:wait|pause|stop|ask)s? for|get|obtain|only (?:after|with)) ${QUALIFIERS}${CONSENT}s?\\b(?! (?:e-?mail|dialog|modal|page|link|code|message|flow|workflow))`,
  `${QUALIFIERS}${CONSENT} (?:is )?(?:required|needed|mandatory)`,
  '(?:must|needs? to|has to) be (?:confirmed|approved|signed off)',
  '(?:confirm|ask|check with (?:me|the user))(?: (?:with )?(?:me|the user|a human))? (?:first|before(?:hand)?)\\b',
  `(?:do not|don['’]t|never) (?:run|start|proceed|continue|execute)(?: this(?: step)?)? without ${QUALIFIERS}(?:${CONSENT}|asking)`,
  '需要?(?:人工|用户)?(?:确认|批准|审批)|要承認|承認が必要',
].join('|');
/** "not", "no longer" or "none of these steps are", just before a match. */
const DENIED_BEFORE =
  /(?:\b(?:not|no|never|nothing|none|neither|nor|without)\b|n['’]t|\bnon)(?:[\s*_-]{1,4}(?:is|are|of|it|this|these|them|the|steps?|an?|any|here|really|truly|fully|strictly|considered|actions?|longer|further|extra|additional|other|need to)\b){0,4}[\s*_-]{0,4}$|(?:非|不是|没有|不|无)$/i;
/** "? No" or " steps: none", just after a match. */
const DENIED_AFTER =
  /^(?: \w{1,12}){0,4}\??[*_]{0,2}\s?[:?=—–-][\s*_]{0,4}(?:(?:no|false)\s?(?:$|[.,;(—–-])|none\b|n\/a)|^ではない/i;

function isDenied(text: string, start: number, end: number): boolean {
  return DENIED_BEFORE.test(text.slice(Math.max(0, start - 50), start)) || DENIED_AFTER.test(text.slice(end, end + 70));
}

function matcherUnlessDenied(words: string): (text: string) => boolean {
  const pattern = new RegExp(words, 'gi');
  return (text) =>
    [...text.matchAll(pattern)].some(({ index, 0: said }) => !isDenied(text, index, index + said.length));
}

/** True for "irreversible once sent"; false for "not irreversible" and "Irreversible steps: none". */
export const declaresIrreversible = matcherUnlessDenied(IRREVERSIBLE);

/** As `declaresIrreversible`, and for "requires confirmation" but not "no confirmation needed". */
export const statesSafeguard = matcherUnlessDenied(`${IRREVERSIBLE}|${CONFIRMATION}`);

/** A fast filter: text without one of these words skips the slower patterns. */
export const SAFEGUARD_HINT =
  /revers|revoca|revert|undo|recalled|back\b|permanent|no return|one-way|destructive|confirm|approv|sign(?:ed)?[- ]?off|go-ahead|\bask|check with|\bgate|逆|撤销|戻せ|消せ|确认|批准|审批|承認/i;

const YES =
  /^[^\p{L}\d]{0,6}(?:(?:yes|true|是)(?![\p{L}\d])|(?:y|required|needed|mandatory|always|manual|human)(?! ?[\p{L}\d])|(?:required|needed) (?:before|from|by)\b)|^\W{0,2}[✅✔✓]/iu;
const NO = /^[^\p{L}\d]{0,6}(?:no|none|false|never)[*_`]{0,3}\s?(?:$|[.,;(—–-])|^\W{0,2}[❌✗]/iu;
const NO_ROLLBACK = /^\W{0,6}(?:not possible|impossible|none possible)/i;

/** "Requires approval: yes", which asks for a person even of a step that could be undone. */
export function asksForPerson({ label, value }: Field): boolean {
  return label === 'confirmation' && (YES.test(value) || statesSafeguard(value));
}

/** Whether a field of the whole plan asks for a review: "Depth: deep" or "Requires approval: yes". */
export function asksForReview(field: Field): boolean {
  return field.label === 'depth' ? parseDepth(field.value) === 'deep' : asksForPerson(field) && !/\d/.test(field.value);
}

/** A clause that is about the step itself, unlike "add a dialog that requires confirmation". */
const ABOUT_THIS_STEP = new RegExp(
  `^[^\\p{L}\\d]{0,8}(?:(?:this|it)(?: (?:step|task|action|operation|change|one))?(?: .{1,80} and)?(?: is|['’]s)? |there(?: is|['’]s) )?(?:(?:an?|the|completely|permanent and|destructive and) )?(?:(?:${IRREVERSIBLE})(?= ?(?:$|[^\\p{L} ]|(?:step|action|operation|change|once|after|and|from|so|as)\\b))|${CONFIRMATION})`,
  'iu',
);
/** "This is permanent", "(human approval)". */
const SHORT_SAFEGUARD =
  /^\W*(?:(?:this|it)(?: step| action)? is permanent|(?:human|manual) (?:approval|confirmation)[)\]])\W*$/i;
/** Lines that describe what is built, or how it is judged. */
const ABOUT_THE_WORK =
  /^\W{0,6}(?:\w+ )?(?:tests?|verify|acceptance|expected|done when|example|scenario|text|copy)\b.{0,20}:/i;

const EMPHASIS_OR_QUOTATION = /[*_]|"[^"]*"|“[^”]*”/g;
const CLAUSE_BREAK = /[.;,!|] |[([⚠]| [-–—] |—|: (?!no\b|none|false|n\/a)/i;
const TWO_CELL_ROW = /^\s*\|([^|]{1,40})\|([^|]*)\|\s*$/;
const WORD_BREAK_IN_KEY = /(?<=[a-z])(?=[A-Z])|_/g;
const JSON_KEY = /[{,]"(\w+)":/g;
/** A title up to its first bracket, colon, dash or comma. */
const TITLE_PROPER = /^(?!\W*irreversible\W*[:\]])\p{L}(?:(?!\. )[^([⚠:—–,])*/iu;
const FENCED_CODE = /```[\s\S]*?```/g;

function describesOwnStep(text: string): boolean {
  return text
    .replace(EMPHASIS_OR_QUOTATION, '')
    .split(CLAUSE_BREAK)
    .some((clause) => SHORT_SAFEGUARD.test(clause) || (ABOUT_THIS_STEP.test(clause) && statesSafeguard(clause)));
}

/** "Irreversible: yes", "Reversible: no", "Approval: required", or a risk that says as much. */
export function marksIrreversible(field: Field): boolean {
  const { label, value } = field;
  if (label === 'reversible') return NO.test(value) || declaresIrreversible(value);
  if (label === 'rollback') return NO_ROLLBACK.test(value) || describesOwnStep(value);
  if (label === 'irreversible') return isYes(value);
  if (label === 'risk' || label === 'warning') return statesSafeguard(value);
  return asksForPerson(field) || (label !== 'doneWhen' && describesOwnStep(value));
}

/** A row of two cells, or a JSON object, as "Label: value | Label: value". */
export function asFields(line: string): string {
  const text = line.replace(TWO_CELL_ROW, '$1:$2');
  if (!text.includes('{"')) return text;
  const words = (key: string): string => key.replace(WORD_BREAK_IN_KEY, ' ');
  return text.replace(JSON_KEY, (_, key) => ` | ${words(key)}: `).replace(/["}]/g, '');
}

function lineStatesSafeguard(line: string): boolean {
  if (!SAFEGUARD_HINT.test(line) || ABOUT_THE_WORK.test(line)) return false;
  return asFields(line.slice(0, 2000))
    .split(SEVERAL_FIELDS)
    .some((part) => {
      const field = fieldOf(part.trim());
      return field?.value ? marksIrreversible(field) : describesOwnStep(part);
    });
}

type StepWords = Pick<ParsedStep, 'title' | 'description' | 'risk' | 'tool' | 'waitsFor'>;

/** Whether a step says of itself, in any of its fields, that it cannot be undone or needs approval. */
export function stepStatesSafeguard({ title, description, risk, tool, waitsFor }: StepWords): boolean {
  if (!waitsFor && ![title, description, risk, tool].some((text) => text && SAFEGUARD_HINT.test(text))) return false;
  if (risk && statesSafeguard(asFields(risk))) return true;
  // "Get approval" as a whole title is the step's work, so only what is added to a title counts.
  const added = title.replace(TITLE_PROPER, '');
  const text = [added, risk, tool, waitsFor && `Waits for ${waitsFor}`, description].join('\n');
  return text.replace(FENCED_CODE, '').split('\n').some(lineStatesSafeguard);
}

const STEPS = '(?:steps?|tasks?|actions?|operations?|changes|items)';
/** "Irreversible steps", "Steps that require approval", "Approval gates". */
const CAPTION = new RegExp(
  `^(?:${STEPS} (?:that |which )?(?:are )?)?(?:(?:destructive|dangerous|risky|high risk) (?:or |and )?)?(?:${IRREVERSIBLE.replaceAll('-', ' ')}|points of no return|one way doors|${CONFIRMATION}|${QUALIFIERS}(?:approval|confirmation) (?:gates?|points?|checkpoints?)|(?:approvals|confirmations) (?:required|needed)|destructive(?= ${STEPS}))(?: (?:or |and )?(?:destructive|dangerous|risky))?(?: ${STEPS}|步骤|操作)?(?: (?:for|before|${CONFIRMATION})(?: \\w+){0,2})?$`,
  'i',
);

/** Whether a heading or label, as `headingKey` gives it, opens a list of the steps that must wait for a person. */
export function captionsSafeguards(key: string): boolean {
  return SAFEGUARD_HINT.test(key) && CAPTION.test(key.replace(/^\d+ /, '').replace(/\bcan t\b/, 'cannot'));
}
