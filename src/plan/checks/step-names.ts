// Whether each step is one action on one named thing.

import type { Finding } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import { excerpt, findingsFor } from './step-findings.ts';
import { isVerb } from './verbs.ts';

const TOO_COARSE =
  /^(?:build|implement|create|develop|write|make|do|finish|complete|rewrite|fix|design|set up) (?:(?:the|an?|our|entire|whole|complete|full|new) )*(?:back-?end|front-?end|app|application|system|platform|product|project|(?:web)?site|ui|api|feature|code|work|service|infrastructure|everything|it)$/;
const TOO_FINE =
  /^(?:(?:type|press|hit) (?:the |an? )?(?:letter|character|key|enter|return|tab|space|['"`].['"`])(?: \S{1,8})?$|move the (?:cursor|mouse)|scroll (?:up|down)$|(?:open|close|save) (?:the|an?) (?:file|editor|terminal)$|(?:add|insert) an? (?:blank line|space|comma|semicolon|newline)$)/;
const COLLECTIVE =
  /^(?:\S+ ){1,2}(all|everything|the rest|(?:the )?remaining|the others|whatever)\b(?!-)(?: (?:of )?(?:the )?(\S+))?/;
/** A robot's skill acts on exactly one object, so in a mission any set is a fault. */
const COLLECTIVE_IN_MISSION = /\b(?:all|every|each|both|everything|the rest|remaining|the (?:objects|items|things))\b/;
const CHECKS_A_SET = /^(?:run|re-?run|verify|ensure|confirm|check|validate|test|make sure)\b/;
const MOST_A_CODE = 2;

/** The title from its first word, without tags such as "[US1]" or a lead-in such as "Backend:". */
function wordsOf(title: string): string {
  return title
    .slice(0, 200)
    .toLowerCase()
    .replace(/^(?:\[[^\]]*\]|\([^)]*\)|[^\p{L}\d`])+/u, '')
    .replace(/[.!]$/, '');
}

function namesAnAction(words: string): boolean {
  if (words.includes('checkpoint')) return true;
  // The verbs are English, so a title in another script is not judged.
  if (/[^\p{sc=Latin}\P{L}]|[à-ÿ]/u.test(words)) return true;
  return [words, words.replace(/^[^:,]{1,40}[:,] /, '')].some((text) => {
    const [first = '', ...rest] = text
      .replace(/^\w+ly /, (adverb) => (isVerb(adverb.trim()) ? adverb : ''))
      .split(/[\s,:]+/);
    return rest.length > 0 && isVerb(first);
  });
}

/** For each code, the fault and its remedy. */
const WORDING = {
  collective_target: ['aims at a set without naming its members', 'Name each thing, or give each its own step.'],
  too_coarse: ['is too large to be one step', 'Split it into steps of about one tool call each.'],
  too_fine: ['is too small to be a step', 'Merge it into the step that it serves.'],
  not_verb_object: ['does not name an action', 'Name it as verb and object, such as "Create the schema".'],
} as const;

export function checkStepNames(steps: readonly StepContent[], format: string): Finding[] {
  const named = steps.map((step) => ({ step, words: wordsOf(step.title) }));
  const isCollective = (words: string): boolean =>
    format === 'mission' ? COLLECTIVE_IN_MISSION.test(words) : COLLECTIVE.test(words) && !CHECKS_A_SET.test(words);
  const check = (code: keyof typeof WORDING, test: (words: string) => boolean): Finding[] => {
    const [fault, remedy] = WORDING[code];
    const faults = named
      .filter(({ words }) => test(words))
      .map(({ step }) => ({ step, message: `${excerpt(step.title)} ${fault}.` }));
    const severity = format === 'mission' && code === 'collective_target' ? 'warning' : 'info';
    return findingsFor(faults, { code, severity, remedy }, faults.length > MOST_A_CODE ? 1 : MOST_A_CODE);
  };
  return [
    ...check('collective_target', isCollective),
    ...check('too_coarse', (words) => TOO_COARSE.test(words)),
    ...check('too_fine', (words) => TOO_FINE.test(words)),
    ...check('not_verb_object', (words) => !namesAnAction(words)),
  ];
}
