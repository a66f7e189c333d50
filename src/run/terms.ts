// A text as the terms by which it is compared with a step: its words without their endings, and its names whole.

/** A word, or a name such as `applyCoupon`, `max_age` or `dry-run`. */
const TOKEN = /[\p{L}\d]+(?:[_-]+[\p{L}\d]+)*/gu;
/** Between the parts of `readHTTPBody` and of `max_age`. */
const PART_BOUNDARY = /[_-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const ENDING = /(?<=\p{L}{3})(?:ations?|ing|ies|ied|ed|es|e|(?<!s)s|y)$/u;
/** As in "logg", which is left of "logging". */
const DOUBLED_LAST = /(\p{L})\1$/u;
/** Chinese and Japanese have no spaces, so pairs of characters stand in for words. */
const UNSPACED = /[\u3040-\u30ff\u4e00-\u9fff]{2,}/g;
const NUMBER = /^\d+$/;
const LONGEST_TOKEN = 60;

function stemOf(word: string): string {
  return word.toLowerCase().replace(ENDING, '').replace(DOUBLED_LAST, '$1');
}

/** Words that any step, and any remark about one, may have. */
const COMMON = new Set(
  `a an the and or of to in on at for from with by as is are be was it its this that these those we me my ll ve so if then
  not no now next first also too all each both any into after before when which will should can need let have has do see
  add update create modify change edit write make use fix implement new file code step run start good exact existing src`
    .split(/\s+/)
    .map(stemOf),
);

/** `applyCoupon`, `apply_coupon` and `apply-coupon` are one term. */
export function nameTerm(name: string): string {
  return stemOf(name.replace(/[_-]/g, ''));
}

export function termsIn(text: string): Set<string> {
  const terms = new Set<string>();
  for (const run of text.match(UNSPACED) ?? [])
    for (let at = 2; at <= run.length; at++) terms.add(run.slice(at - 2, at));
  for (const token of new Set(text.replace(UNSPACED, ' ').match(TOKEN))) {
    if (token.length > LONGEST_TOKEN) continue;
    for (const term of [token, ...token.split(PART_BOUNDARY)].map(nameTerm))
      if (term.length > 1 && !COMMON.has(term) && !NUMBER.test(term)) terms.add(term);
  }
  return terms;
}
