// Whether a task is worth a plan, and how deep. It reads the words alone, so it needs no model.

import type { Triage } from '../plan/api/planning.ts';
import { judgeIrreversibility } from '../plan/checks/irreversible.ts';
import { Problem } from '../plan/model/problem.ts';
import { clipped } from '../plan/text/wording.ts';
import { clausesOf } from './clauses.ts';

const LONGEST_READ = 5000;
const MOST_LIGHT_ACTIONS = 3;
const MOST_TOOL_CALLS = 5;

const CODE =
  /\b(?:code(?:base)?|function|class|method|variable|module|endpoint|api|cli|sdk|library|middleware|component|parser|compiler|script|bug|unit tests?|refactor|implement|python|(?:type|java)script|swift(?:ui)?|rust|golang|kotlin|react|ios|android|oauth2?|backend|frontend)\b|\w\.(?:[jt]sx?|py|rs|go|java|swift|rb|cpp|cs)\b/i;
const SOURCE_FILE = /[\w/-]\.(?:[jt]sx?|py|rs|go|java|swift|rb|c|cpp|cs|css|html|sql)\b/g;
const QUESTION = /^(?:what|who|when|where|why|which|how|is|are|does|do (?:i|we|you)|did|explain|tell me)\b/i;
const POLITE = /^(?:(?:can|could|would|will) you|i (?:want|need|would like)(?: you)? to|help me|please)\s+/i;
const OPEN_ENDED =
  /^(?:build|implement|design|architect|develop|refactor|redesign|rewrite|migrate|integrate|automate|improve|optimi[sz]e|organi[sz]e|plan|research|investigate|set up|launch|overhaul|port|upgrade|(?:create|make|write) (?:me )?an? (?:\w+ ){0,2}(?:app|dashboard|site|website|system|service|series|pipeline|game|tool))\b/i;
const SMALL =
  /^(?:read|show|open|print|list|look up|check|find|get|count|translate|summari[sz]e|rename|convert|format|run|say|reply)\b|\b(?:typo|one-line[rd]?|single line)\b/i;
const OUTWARD =
  /^(?:send|e-?mail|publish|post|tweet|delete|erase|shred|destroy|pay|purchase|buy|throw (?:away|out))\b/i;
/** Deleting code is reversible through version control. */
const PIECE_OF_CODE = /^delete (?:\S+ ){0,3}(?:import|variable|function|method|class|typo|code)s?$/i;
const HIGH_STAKES =
  /\b(?:production|prod|live (?:site|system|database)|customer data|payments?|billing|payroll|credentials|legal|medical|downtime)\b/i;
const UNSURE = /\b(?:not sure|no idea|unfamiliar|never done|don['’]t know (?:how|where)|somehow|figure out)\b/i;
const HURRY = /\b(?:quick(?:ly)?|asap|right away|in a hurry)\b/i;
const ROUTINE = /\b(?:as usual|as always|like last time|the usual|routine)\b/i;
const USES_OUTPUT =
  /\b(?:based on|using (?:the|its|those|that) (?:results?|output|findings)|from the results?|once (?:it|that|they))\b/i;

export function mayBeIrreversible(words: string): boolean {
  const action = words.replace(/^(?:(?:just|now|\w{3,}ly),? )+/i, '');
  return (
    (OUTWARD.test(action) && !PIECE_OF_CODE.test(action)) ||
    judgeIrreversibility({ title: action, description: '', tool: null, risk: null }) !== null
  );
}

function reasonsAmong(candidates: (string | false | null | undefined)[]): string[] {
  return candidates.filter((reason): reason is string => Boolean(reason));
}

export function triage(task: string): Triage {
  const text = task.trim().slice(0, LONGEST_READ).replace(POLITE, '');
  if (!text) throw new Problem('invalid_request', 'The task is empty. Say what is to be done.');
  const kind = CODE.test(text) ? 'coding' : 'general';
  const actions = clausesOf(text);
  const verdict = (level: Triage['level'], reasons: string[]): Triage => ({ level, kind, reasons });
  if (actions.every((action) => QUESTION.test(action))) return verdict('skip', ['It is a question, not a job.']);

  const irreversible = actions.find(mayBeIrreversible);
  const isSmall = actions.length === 1 && SMALL.test(text);
  const stakes = isSmall ? undefined : HIGH_STAKES.exec(text)?.[0];
  const deep = reasonsAmong([
    irreversible && `"${clipped(irreversible, 80)}" may not be possible to undo.`,
    stakes && `A mistake would be costly: it touches ${stakes.toLowerCase()}.`,
    UNSURE.test(text) && 'It is unfamiliar: the way to start is not known.',
  ]);
  if (deep.length > 0) return verdict('deep', deep);

  if ((text.match(/(?:^|\s)(?:step )?\d{1,2}[.):] /gi)?.length ?? 0) > 1) {
    return verdict('skip', ['It already comes as step-by-step instructions.']);
  }
  if (ROUTINE.test(text)) return verdict('skip', ['It follows a practised routine.']);

  const open = actions.map((action) => OPEN_ENDED.exec(action)?.[0]).find(Boolean);
  const lines = Number(/(\d[\d,]*)[ -]lines?\b/.exec(text)?.[1]?.replaceAll(',', '') ?? Number.NaN);
  const files = text.match(SOURCE_FILE)?.length ?? 0;
  if (kind === 'coding' && lines < 30 && files < 2) return verdict('skip', ['It needs under 30 lines of code.']);
  const standard = reasonsAmong([
    open && `"${open}" leaves open what is to be done.`,
    actions.length > MOST_LIGHT_ACTIONS &&
      `It has ${actions.length} actions${actions.length > MOST_TOOL_CALLS ? ', more than about five tool calls' : ' in a row'}.`,
    USES_OUTPUT.test(text) && 'A later step needs what an earlier one gives.',
    kind === 'coding' && lines > 100 && 'It needs over 100 lines of code.',
    kind === 'coding' &&
      (files > 1 || /\b(?:across|multiple files|several files)\b/i.test(text)) &&
      'It touches several files.',
  ]);
  if (standard.length > 0) return verdict('standard', standard);

  if (HURRY.test(text)) return verdict('skip', ['Speed matters more here than thoroughness.']);
  if (isSmall) return verdict('skip', ['It is one clear, small action.']);
  if (actions.length > 1) return verdict('light', [`It has ${actions.length} actions and a clear path.`]);
  // These rules read English, so they cannot tell that a task in another script is small.
  return text.length > 60 || /[^\p{sc=Latin}\P{L}]/u.test(text)
    ? verdict('standard', ['Nothing marks it as small or routine, so it gets the usual depth.'])
    : verdict('light', ['It may be one action. In doubt, a light plan is safer than none.']);
}
