// Finds the steps that a sentence refers to. It matches more loosely than `StepIndex`.
import type { ParsedStep, StepRef } from '../../../plan/model/parsed-plan.ts';
import { type StepIndex, titleKey } from './references.ts';

const EVERY_STEP =
  /^\W*(?:all(?: of them)?\W*$|(?:\w+\W{0,2}: )?(?:all(?: the)?|every|each) (?:steps?|tasks?)(?:\W*$| (?:is|are|requires?|needs?|must|here)\b))/i;
const LAST_STEP = /\bthe (?:last|final) (?:step|task)\b/i;
/** What follows these words names other steps: "step 4, after the backup in step 3". */
const ASIDE = /\b(?:after|once|unlike|except|until|because|since|so)\b(?=.*\d)/i;
/** How many steps one file's texts may be compared with in all. Past it, a text names only what it numbers. */
const MOST_COMPARISONS = 5_000_000;

/** "Dropping old tables" and "Drop the old table" get one key. */
function stemmed(words: string): string {
  const stems = titleKey(words).replace(/\b(?:the|an?) |(?<=\w{3})(?:ing|ed|es|e|s)\b/g, '');
  return ` ${stems.replace(/(\p{L})\1\b/gu, '$1')} `;
}

function isPhrase(words: string): boolean {
  return words.trim().includes(' ');
}

export class StepFinder {
  private readonly steps: readonly ParsedStep[];
  private readonly index: StepIndex;
  private titles: string[] | undefined;
  private comparisons = 0;

  constructor(steps: readonly ParsedStep[], index: StepIndex) {
    this.steps = steps;
    this.index = index;
  }

  /** The steps that a sentence names by number, by place or by a title in quotes. */
  mentionedIn(text: string): StepRef[] {
    if (EVERY_STEP.test(text) && this.mayScan()) return [...this.steps.keys()];
    const spelled = text.replace(/(?<=^|only |and )#(?=\d{1,2}\b)/gi, 'step ');
    const before = this.index.mentionedIn(spelled.split(ASIDE)[0] ?? '');
    return [
      ...(before.length > 0 ? before : this.index.mentionedIn(spelled)),
      ...[...text.matchAll(/["“]([^"”]+)["”]/g)].flatMap(([, title = '']) => this.index.byTitle(title) ?? []),
      ...(LAST_STEP.test(text) ? [this.steps.length - 1] : []),
    ];
  }

  /** The steps that an entry in a list of steps stands for. `number` is its list number, if that is a step's. */
  listedAs(text: string, number = ''): StepRef[] {
    const [lead = ''] = text.split(/[:|]| [-–—] |—/);
    const readings = [
      () => this.index.read(lead.split(ASIDE)[0] ?? '').refs,
      () => this.mentionedIn(text),
      () => this.titledIn(lead.replace(/\(.*/, '')),
      () => this.titledIn(text),
      () => this.index.read(number).refs,
    ];
    for (const read of readings) {
      const refs = read();
      if (refs.length > 0) return refs;
    }
    return [];
  }

  /** Steps whose whole title stands in the text, or the one step whose title holds the text. */
  private titledIn(text: string): number[] {
    const said = stemmed(text);
    if (!isPhrase(said) || !this.mayScan()) return [];
    this.titles ??= this.steps.map(({ title }) => stemmed(title));
    const quoted = this.titles.flatMap((title, at) => (said.includes(title) && isPhrase(title) ? at : []));
    const holding = this.titles.flatMap((title, at) => (title.includes(said) ? at : []));
    return quoted.length > 0 || holding.length > 1 ? quoted : holding;
  }

  private mayScan(): boolean {
    this.comparisons += this.steps.length;
    return this.comparisons <= MOST_COMPARISONS;
  }
}
