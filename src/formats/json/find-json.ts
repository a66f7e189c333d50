// Finds the JSON in a file: all of it, one object a line, or somewhere in a model's answer.
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { lineAt, unreadable } from '../shared/text/errors.ts';
import { parseJsonLines } from './beads.ts';
import { parseScanned, type Scanned, scanJson } from './parse-loose.ts';
import { readJsonValue } from './read-json.ts';

const OPENS_AS_JSON = /^\s*(?:\{\s*(?:["“”'‘}]|\/[/*]|\w+\s?:|$)|\[\s*[{"“\]](?![ \w]))|^\s*\[\s*["“]/;
const PLAN_KEY = /["“”'‘{\s,](?:sub_problems|open_tasks|steps|items|tasks|todos|userStories)["“”'’]?\s?:\s{0,40}\[/;
const SURE_KEY = /(?:sub_problems|open_tasks)["“”'’]?\s?:/;
const MOST_CANDIDATES = 200;

/** Steps come in the file's order, so one pass finds each title's line. */
function addLineNumbers(parsed: ParsedPlan, text: string): ParsedPlan {
  let [offset, line] = [0, 1];
  for (const step of parsed.steps) {
    const found = text.indexOf(JSON.stringify(step.title), offset);
    if (found === -1) break;
    line += lineAt(text.slice(offset, found), Infinity) - 1;
    [offset, step.line] = [found + 1, line];
  }
  return parsed;
}

/** Reads a file that starts as JSON, or refuses it. */
export function readJsonFile(text: string): ParsedPlan | undefined {
  if (!OPENS_AS_JSON.test(text)) return undefined;
  const scanned = scanJson(text, text.search(/\S/));
  const isLines =
    scanned.end !== null &&
    !scanned.json.includes('\n') &&
    /^\s*\n\s*\{/.test(text.slice(scanned.end, scanned.end + 200));
  const parsed = readJsonValue(isLines ? parseJsonLines(text) : parseScanned(text, scanned));
  if (parsed) return addLineNumbers(parsed, text);
  const cause = 'the JSON holds no plan. Give a list of steps, each with a "title", under "steps".';
  throw unreadable(lineAt(text, scanned.start), cause);
}

export interface EmbeddedJson {
  /** It has a key that only a plan has, or makes up most of the text. */
  sure: boolean;
  read: () => ParsedPlan | undefined;
}

/** The last object in the text that has a plan's keys, since a model's final answer follows its drafts. */
export function findEmbeddedJson(text: string): EmbeddedJson | undefined {
  if (!PLAN_KEY.test(text)) return undefined;
  const openings = /\{\s{0,200}(?:["“”'‘][\w$ -]{1,40}["“”'’]|\w{1,40})\s?:/g;
  let last: Scanned | undefined;
  let unclosed = 0;
  for (let tried = 0; tried < MOST_CANDIDATES; tried++) {
    const opening = openings.exec(text);
    if (!opening) break;
    const scanned = scanJson(text, opening.index);
    const isPlan = PLAN_KEY.test(scanned.end === null ? scanned.json.slice(0, 2000) : scanned.json);
    if (isPlan && (SURE_KEY.test(scanned.json) || !SURE_KEY.test(last?.json ?? ''))) last = scanned;
    if (scanned.end !== null) openings.lastIndex = scanned.end;
    else if (isPlan || ++unclosed > 2) break;
  }
  if (!last) return undefined;
  const found = last;
  const share = ((found.end ?? text.length) - found.start) / text.length;
  const read = (): ParsedPlan | undefined => {
    const parsed = readJsonValue(parseScanned(text, found));
    return parsed && addLineNumbers(parsed, text);
  };
  return { sure: SURE_KEY.test(found.json) ? share > 0.2 : share > 0.8 && found.end !== null, read };
}
