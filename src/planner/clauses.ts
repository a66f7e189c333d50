// Cuts an English instruction into its actions, in the order in which they are to happen.
import { isVerb } from '../plan/checks/verbs.ts';

const QUOTED = /"[^"\n]*"|`[^`\n]*`|“[^”\n]*”/g;
const BREAK = /(?:[.;!]\s+|\n+|,?\s+(?:and\s+)?(?=(?:then|after that|afterwards|finally)\b))/i;
const LEAD_IN = /^(?:(?:\d+[.)]|[-*•]|(?:and|then|first|next|finally|after that|afterwards|please|also)\b),?\s*)+/i;
const JOINT = /(,\s+(?:and\s+)?|\s+and\s+)/i;
const OBJECT_FOLLOWS = /^\S+ (?:the|an?|all|every\w*|each|both|it|them|my|our|up|off|out)\b/i;
const AFTER =
  /^(?:after (?:you )?(?<first>[^,]+), (?<then>.+)|(?<later>.+?),? (?<word>after|before) (?:you )?(?<other>.+))$/i;

/** "washing the cup" gives "wash the cup". Undefined where the words are no action, as in "after lunch". */
function asOrder(words: string): string | undefined {
  const [first = '', ...rest] = words.split(' ');
  const stem = first.toLowerCase().replace(/ing$/, '');
  const verb = [stem, `${stem}e`, stem.slice(0, -1)].find(isVerb);
  return verb && rest.length > 0 ? [verb, ...rest].join(' ') : undefined;
}

/** "and" starts an action only before a verb: "the cup and the plate" is one object of one action. */
function joinedActions(sentence: string): string[] {
  const [first = '', ...parts] = sentence.split(JOINT);
  const actions = [first];
  for (let at = 0; at < parts.length; at += 2) {
    const part = parts[at + 1] ?? '';
    const [word = '', second] = part.toLowerCase().split(' ');
    const isNoun = /^(?:the|an?|all|both|each|every)$/.test(word) || /^(?:in|into|on|to)$/.test(second ?? 'in');
    if (!isNoun && (isVerb(word) || OBJECT_FOLLOWS.test(part))) actions.push(part);
    else actions.push(`${actions.pop()}${parts[at]}${part}`);
  }
  return actions;
}

function inOrder(sentence: string): string[] {
  const { first, then, later, word, other } = AFTER.exec(sentence)?.groups ?? {};
  const [main, aside] = [then ?? later, asOrder(first ?? other ?? '')];
  if (!main || !aside) return [sentence];
  return word?.toLowerCase() === 'before' ? [main, aside] : [aside, main];
}

export function clausesOf(text: string): string[] {
  // Nothing in quotes is cut.
  const quotes: string[] = [];
  const plain = text.replace(QUOTED, (quote) => `\ue000${quotes.push(quote) - 1}\ue000`).replace(/[^\S\n]+/g, ' ');
  return plain
    .replace(/(^|\s)\d{1,2}[.)] /g, '\n')
    .split(BREAK)
    .flatMap((sentence) => inOrder(sentence.trim().replace(LEAD_IN, '')))
    .flatMap(joinedActions)
    .map((clause) => clause.replace(LEAD_IN, '').replace(/[.,;!]$/, ''))
    .map((clause) => clause.replace(/\ue000(\d+)\ue000/g, (_, at) => quotes[Number(at)] ?? '').trim())
    .filter(Boolean);
}
