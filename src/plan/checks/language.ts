// Irreversible steps are found by their words, so a reviewer must know when those could not be read.
import type { StepContent } from '../model/step-fields.ts';
import { proseLines } from '../text/prose.ts';

const ENGLISH = new Set('the and of to with for from is are that this it add update create run when then'.split(' '));
const SPANISH = new Set('el los las del una y con para que por crear añadir agregar'.split(' '));
const OTHER = new Set(
  'und der die das mit für den ein eine nicht le les des et une pour dans avec du não uma com em da ao il di della che het een van voor och att dan yang untuk ve bir için'.split(
    ' ',
  ),
);
const CODE_OR_ADDRESS = /`[^`]*`|https?:\S+/g;
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,3}|\p{L}+/gu;
const CHINESE_OR_JAPANESE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const SPANISH_ACCENTS = /^[a-z]*[áéíóúñ][a-z]*$/;
const NOT_ASCII = /[^a-z]/;
const STEPS_SAMPLED = 50;

/** What Approve says of a plan that is not in English. Null for one that is. */
export function languageNote(steps: readonly Pick<StepContent, 'title' | 'description'>[]): string | null {
  const signs = { english: 0, partly: 0, unknown: 0 };
  for (const { title, description } of steps.slice(0, STEPS_SAMPLED)) {
    const prose = [...proseLines(description.slice(0, 2000))].flatMap(({ kind, text }) =>
      kind === 'code' ? [] : text,
    );
    for (const word of [title, ...prose].join(' ').replace(CODE_OR_ADDRESS, ' ').toLowerCase().match(WORD) ?? []) {
      if (ENGLISH.has(word)) signs.english++;
      else if (SPANISH.has(word) || CHINESE_OR_JAPANESE.test(word)) signs.partly++;
      else if (SPANISH_ACCENTS.test(word)) signs.partly += 0.5;
      else if (OTHER.has(word) || NOT_ASCII.test(word)) signs.unknown++;
    }
  }
  if (signs.partly + signs.unknown < Math.max(2, signs.english)) return null;
  return signs.unknown * 2 >= signs.partly
    ? 'Planhold does not know this language: only commands were checked for irreversible steps.'
    : 'In this language, only commands and the plainest phrases were checked for irreversible steps.';
}
