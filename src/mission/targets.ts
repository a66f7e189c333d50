// Expands an action on a set ("all the cups") into one action for each matching object.
import { Problem } from '../plan/model/problem.ts';
import { listed } from '../plan/text/wording.ts';
import { actionOf, atPlaces, conditionOf, type Order, orderOf } from './phrases.ts';
import type { SceneObject } from './world.ts';

export interface Pair {
  action: string;
  condition: string;
  object?: string;
}

const VAGUE =
  /^(?:(?:all|each|any) (?:of )?)?(?:the )?(?:remaining|rest|others?|leftovers?|some|several|a few|a couple|most|many|whatever|anything|stuff|them|those|these|(?:first|next|last|second) (?:batch|few|half|lot|group))(?: |$)|^everything else\b/i;
const QUANTIFIER = /^(?:all|every|each|both)(?: |$)|^everything\b/i;
const FILLER = /^(?:all|every|each|both|of|the|my|our|everything|one|object|item|thing|content|that|which|are|is)$/;
const EXCEPTION = /,? (?:except(?: for)?|but not|but|apart from|other than) /i;
const LIST_JOINT = /,? and |, /i;
/** "glass", "cactus", "axis" */
const SINGULAR_IN_S = /(?:ss|us|is)$/;
const AWAY_FROM = /^(?:off|from|out)/i;
const MOVING_VERB = /^(?:put|place|move|stack|set|bring|drop|load|store|pour|pack|copy|save|write|hang|lay)$/i;

/** Gives both forms of a noun one spelling: "boxes" and "box", "berries" and "berry", "knives" and "knife". */
function singular(word: string): string {
  if (SINGULAR_IN_S.test(word) || word.length < 3) return word;
  return word
    .replace(/(?<=ch|sh|x|ss|to)es$|s$/, '')
    .replace(/(?:ie|y)$/, 'y')
    .replace(/(?:ve|fe|f)$/, 'f');
}

function wordsOf(text = ''): string[] {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' ');
  return (spaced.toLowerCase().match(/\p{L}+|\p{N}+/gu) ?? []).map(singular);
}

function bare(name = ''): string {
  return name
    .toLowerCase()
    .replace(/^the |["`“”]/g, '')
    .trim();
}

function isPlural(phrase: string): boolean {
  const last = /(?:^| )([a-z]+)$/i.exec(phrase)?.[1]?.toLowerCase() ?? '';
  return !/^(?:an?|one) /i.test(phrase) && last.endsWith('s') && !SINGULAR_IN_S.test(last);
}

function refuse(action: string, why: string): never {
  throw new Problem('invalid_request', `"${action}" is not run: ${why}`);
}

export function refuseIfVague(action: string, target = orderOf(action).target): void {
  // "The other cup" and "the rest area" are single things.
  const isSingle = /^the (?:other|rest) (?!of )/i.test(target) && !isPlural(target);
  if (VAGUE.test(target) && !isSingle)
    refuse(action, `"${target}" does not say which objects. Name them, or their kind.`);
}

class Scene {
  readonly objects: readonly SceneObject[];

  constructor(objects: readonly SceneObject[]) {
    this.objects = objects;
  }

  named(phrase: string): SceneObject | undefined {
    return this.objects.find(({ name }) => bare(name) === bare(phrase));
  }

  isSet(phrase: string): boolean {
    return !this.named(phrase) && (QUANTIFIER.test(phrase) || isPlural(phrase));
  }

  matching(phrase: string): SceneObject[] {
    const one = this.named(phrase);
    if (one) return [one];
    const extension = /(?:^| )\*?(\.\w+) files?$/.exec(phrase)?.[1];
    if (extension && /^(?:(?:all|every|each|of|the) )*\S+ \S+$/i.test(phrase)) {
      return this.objects.filter(({ name }) => name.endsWith(extension));
    }
    const said = phrase.toLowerCase().split(' ');
    const wanted = wordsOf(said.filter((word) => !FILLER.test(word) && !FILLER.test(singular(word))).join(' '));
    // "Everything" leaves out the furniture: whatever holds something else, and is itself nowhere.
    const isFixture = ({ name, location }: SceneObject): boolean => !location && this.holding(name).length > 0;
    return this.objects.filter((object) => {
      const own = new Set([...wordsOf(object.name), ...wordsOf(object.kind)]);
      return wanted.length > 0 ? wanted.every((word) => own.has(word)) : !isFixture(object);
    });
  }

  holding(place: string): SceneObject[] {
    return this.objects.filter(({ location }) => location !== undefined && bare(location) === bare(place));
  }
}

/** A place that narrows the set, apart from the one that things are to go to: "on the table" | "in the sink". */
function sourceIn({ verb, rest }: Order): { source?: string; rest: string } {
  const [first = '', ...others] = atPlaces(rest);
  const [, way = '', source] = /^(in|inside|on|off|from|out of) (.+)$/i.exec(first) ?? [];
  if (others.length > 0) return source ? { source, rest: others.join(' ') } : { rest };
  if (AWAY_FROM.test(way)) return { source, rest };
  return source && !MOVING_VERB.test(verb) ? { source, rest: '' } : { rest };
}

function parse(action: string, scene: Scene): Order & { except?: string } {
  const [main = '', tail] = action.split(EXCEPTION);
  const [except, ...places] = tail === undefined ? [] : atPlaces(tail);
  const order = orderOf([main, ...places].join(' '));
  const verb = order.verb.toLowerCase();
  const isPlace = !scene.isSet(order.target) && !AWAY_FROM.test(order.rest);
  const holds = scene.holding(order.target).length > 0;
  if (isPlace && (/^clear(?: off| out)?$/.test(verb) || (/^(?:empty|unload)$/.test(verb) && holds))) {
    const from = `${verb.startsWith('clear') ? 'off' : 'out of'} ${order.target}`;
    return { verb: order.rest ? 'move' : 'take', target: 'everything', rest: `${from} ${order.rest}`.trim(), except };
  }
  return { ...order, except };
}

interface ExpandOptions {
  /** In a plan that was not written as a mission, "Run the tests" is one action unless the scene lists tests. */
  isLenient?: boolean;
}

/** One pair for each object of the action's target; undefined if that is one thing. Throws if it is vague or empty. */
export function expand(
  { action, condition }: Partial<Pair> & { action: string },
  objects: readonly SceneObject[],
  options: ExpandOptions = {},
): Pair[] | undefined {
  const scene = new Scene(objects);
  const order = parse(action, scene);
  if (scene.named(order.target) || /^["`“]/.test(order.target)) return undefined;
  const phrases = order.target.split(LIST_JOINT);
  for (const phrase of phrases) if (!scene.named(phrase)) refuseIfVague(action, phrase);
  if (!phrases.some((phrase) => scene.isSet(phrase) || (phrases.length > 1 && scene.named(phrase)))) return undefined;

  const { source, rest } = sourceIn(order);
  const knowsPlaces = objects.some(({ location }) => location !== undefined);
  // Where the list names no places, all its objects count as being in the place to clear.
  const isView = !knowsPlaces && /^clear\b/i.test(action);
  const inSource =
    source === undefined
      ? undefined
      : new Set(isView ? objects.filter((object) => object !== scene.named(source)) : scene.holding(source));
  const left = (order.except?.split(LIST_JOINT) ?? []).flatMap((phrase) => {
    const found = scene.matching(phrase);
    return found.length > 0 ? found : refuse(action, `the scene has nothing that fits the exception "${phrase}".`);
  });
  const destination = scene.named(rest.replace(/^(?:out of|\S+) /, ''));
  const members = phrases.map((phrase) =>
    scene.matching(phrase).filter((object) => (inSource?.has(object) ?? true) && object !== destination),
  );
  const empty = phrases.find((_, position) => members[position]?.length === 0);
  if (empty !== undefined && options.isLenient && !QUANTIFIER.test(orderOf(action).target)) return undefined;
  const chosen = [...new Set(members.flat())].filter((object) => !left.includes(object));
  if (empty !== undefined || chosen.length === 0) {
    if (source && objects.length > 0 && !knowsPlaces) refuse(action, 'the list of objects does not say where each is.');
    const seen = objects.length > 0 ? `It lists ${listed(objects.map(({ name }) => name))}.` : 'Its list is empty.';
    refuse(action, `nothing in the scene fits "${empty ?? order.target}"${source ? ` at ${source}` : ''}. ${seen}`);
  }
  const stated = condition?.toLowerCase().startsWith(`${order.target.toLowerCase()} `) ? condition : undefined;
  const outcome = stated?.slice(order.target.length).replace(/^ are /, ' is ');
  return chosen.map(({ name }) => pairFor({ ...order, rest }, name, outcome));
}

/** The order, for one object. `outcome` is what the plan says is true of each afterwards. */
export function pairFor(order: Order, object: string, outcome?: string): Pair {
  const one = { ...order, target: /^the |[./_]|^\p{Lu}/u.test(object) ? object : `the ${object}`.trim() };
  return { action: actionOf(one), condition: outcome ? one.target + outcome : conditionOf(one), object };
}
