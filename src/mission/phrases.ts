// The parts of an English order: "put | the cups | in the sink".

export interface Order {
  verb: string;
  target: string;
  rest: string;
}

const VERB = /^\S+(?: (?:up|away|out|down|off|on)(?= (?:the|all|every\w*|each|both|it|them|an?)\b))?/i;
const PLACE = /\s(?=(?:into|onto|inside|in|on|to|under|off|from|out of|with|at|beside|next to|away|back)(?:\s|$))/gi;
const IRREGULAR: Record<string, string> = {
  open: 'open',
  empty: 'empty',
  clean: 'clean',
  put: 'put',
  cut: 'cut',
  set: 'set',
  shut: 'shut',
  read: 'read',
  run: 'run',
  send: 'sent',
  build: 'built',
  make: 'made',
  take: 'taken',
  write: 'written',
  throw: 'thrown',
  bring: 'brought',
  pay: 'paid',
};

/** Cuts before each word of place: "the cup", "on the table", "in the sink". */
export function atPlaces(words: string): string[] {
  return words.split(PLACE);
}

export function orderOf(action: string): Order {
  const verb = VERB.exec(action)?.[0] ?? '';
  const [target = '', ...rest] = atPlaces(action.slice(verb.length).trim());
  return { verb, target, rest: rest.join(' ') };
}

export function actionOf({ verb, target, rest }: Order): string {
  return [verb.charAt(0).toUpperCase() + verb.slice(1), target, rest].filter(Boolean).join(' ');
}

function participle(verb: string): string {
  if (Object.hasOwn(IRREGULAR, verb)) return IRREGULAR[verb] as string;
  if (/^[^aeiou]+[aeiou][bdgmnpt]$/.test(verb)) return `${verb}${verb.at(-1)}ed`;
  return `${verb.replace(/([^aeiou])y$/, '$1i').replace(/e$/, '')}ed`;
}

/** What is true once the order has been carried out. */
export function conditionOf({ verb: words, target, rest }: Order): string {
  const [verb = '', ...particle] = words.toLowerCase().split(' ');
  if (!target) return `"${words}" is done`;
  const [, way = '', place] = /^(into|onto|inside|in|on|to|under|off|from|out of) (.+)$/i.exec(rest) ?? [];
  const isOn = /^(?:on|onto|off)$/i.test(way);
  if (/^(?:put|place|move|stack|set|bring|drop|load|store)$/.test(verb) && /^(?:in|on|to|under)/i.test(way)) {
    return `${target} is ${isOn ? 'on' : way === 'under' ? way : 'in'} ${place}`;
  }
  if (/^(?:clear|take|remove)$/.test(verb) && /^(?:off|from|out)/i.test(way)) {
    return `${target} is not ${isOn ? 'on' : 'in'} ${place}`;
  }
  return [target, 'is', participle(verb), ...particle, rest].filter(Boolean).join(' ');
}
