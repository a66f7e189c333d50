// What a run is known to have to hide: its secrets, its machine's name and folders, and what a reviewer hid.
import type { PlanEvent } from '../events/events.ts';
import { findSecrets, hideSpans, MASK, type Span } from '../text/secrets.ts';
import { textsIn } from './masked-members.ts';

const SHORTEST_SECRET = 6;
const LONGEST_SECRET = 500;
const MOST_SECRETS = 2000;
/** A secret or a host such as "postgres" or "ubuntu" would hide ordinary text too. */
const WORDLIKE = /^(?:[A-Za-z_ -]{1,19}|\d{1,7})$/;
const PLAIN_WORD = /^[A-Za-z]+$/;
/** The key that `planhold review` gives a plan, and the worker that runs a mission. */
const HOST_IN_KEY = /^([\w.-]+):(?:\/(?!\/)|[A-Z]:\\)/;
const HOST_IN_WORKER = /^mission runner on ([\w.-]+),/;
const USER = String.raw`[^/\\\s"'\x60:;,)\]]+`;
const HOME_FOLDER = new RegExp(
  [
    String.raw`(?:(?<![\w.~/-])|(?<=file://))(?:(?:/mnt/[a-z]|/[a-z]|/var)?/(?:home|Users)/${USER}(?<!\.)|/root(?![\w-]))`,
    String.raw`\b[A-Z]:[\\/]{1,2}Users[\\/]{1,2}(?:${USER} ${USER}(?=\\)|${USER})`,
    // As agents name a project's folder among their own.
    String.raw`(?<=[/\\])-(?:home|Users)-[^-/\s]+`,
  ].join('|'),
  'g',
);
const CUT = /\S…/g;
/** A text that was cut off inside a known one is hidden from this many of its characters on. */
const SHORTEST_CUT = 4;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

function anyOf(sources: string[], flags: string): RegExp[] {
  return sources.length > 0
    ? [new RegExp(sources.toSorted((one, other) => other.length - one.length).join('|'), flags)]
    : [];
}

/** As written, and as a URL or a JSON string would hold it. */
function spellingsOf(text: string): string[] {
  const whole = text.replace(/\p{Cs}/gu, '\ufffd');
  return [...new Set([text, encodeURIComponent(whole), JSON.stringify(whole).slice(1, -1)])];
}

function hostPattern(host: string): string {
  const name = literal(host);
  return PLAIN_WORD.test(host)
    ? `(?<=@)${name}(?![\\w.-])|(?<![\\w.-])${name}(?=:/(?!/)|, process )`
    : `(?<![\\w-])${name}(?![\\w-])`;
}

export class PrivateTexts {
  private readonly secrets: Set<string>;
  private readonly roots: Set<string>;
  private readonly hosts: Set<string>;
  private readonly hidden: readonly string[];
  private patterns: RegExp[] | undefined;

  /** `from` may be a copy from another thread, which has the members but not the methods. */
  constructor({ from, hidden = from?.hidden ?? [] }: { from?: PrivateTexts; hidden?: readonly string[] } = {}) {
    this.secrets = new Set(from?.secrets);
    this.roots = new Set(from?.roots);
    this.hosts = new Set(from?.hosts);
    this.hidden = hidden;
  }

  /** It grows with what is learned. */
  get size(): number {
    return this.secrets.size + this.roots.size + this.hosts.size;
  }

  learnHost(host: string | undefined): void {
    if (!host || host === 'localhost') return;
    this.hosts.add(host).add(host.replace(/(?<=[a-z][\w-]*)\..*/i, ''));
    this.patterns = undefined;
  }

  learnSecret(secret: string): void {
    const fits = secret.length >= SHORTEST_SECRET && secret.length <= LONGEST_SECRET && !WORDLIKE.test(secret);
    if (!fits || this.secrets.has(secret) || this.secrets.size >= MOST_SECRETS) return;
    this.secrets.add(secret);
    this.patterns = undefined;
  }

  learnEvents(events: readonly PlanEvent[]): this {
    for (const { type, data } of events) {
      if (type === 'plan_created') this.learnHost(HOST_IN_KEY.exec(data.key ?? '')?.[1]);
      if (type === 'step_started') this.learnHost(HOST_IN_WORKER.exec(data.worker ?? '')?.[1]);
      if (type === 'hook_attached' && data.workspace && data.workspace.root.length > 1)
        this.roots.add(data.workspace.root);
    }
    for (const text of textsIn(events)) for (const span of findSecrets(text)) this.learnSecret(text.slice(...span));
    return this;
  }

  /** `found` is where the rules saw secrets in this text. */
  hideIn(text: string, found: readonly Span[]): { text: string; count: number } {
    const masks = text.includes(MASK) ? [...text.matchAll(/\[masked\]/g)].map(({ index }) => index) : [];
    const isInMask = ([start, end]: Span): boolean => masks.some((at) => start >= at && end <= at + MASK.length);
    const known = [...this.wholeIn(text), ...this.cutIn(text)].filter((span) => !isInMask(span));
    const masked = hideSpans(text, [...found, ...known]);
    return { text: this.withoutFolders(masked.text), count: masked.count };
  }

  private *wholeIn(text: string): Generator<Span> {
    this.patterns ??= [
      ...anyOf([...this.secrets].flatMap(spellingsOf).map(literal), 'g'),
      ...anyOf([...this.hosts].map(hostPattern), 'gi'),
      // Each has a pattern of its own, so that two which overlap are both hidden whole.
      ...this.hidden.flatMap((one) =>
        anyOf(
          spellingsOf(one).map((way) => literal(way).replace(/\s+/g, '\\s+')),
          'gi',
        ),
      ),
    ];
    for (const pattern of this.patterns) {
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) yield [match.index, pattern.lastIndex];
    }
  }

  /** Some texts were shortened when they were stored, before anybody knew what to hide in them. */
  private *cutIn(text: string): Generator<Span> {
    if (!text.includes('…')) return;
    const known = [...this.secrets, ...this.hidden].map((one) => one.toLowerCase());
    for (const { index } of text.matchAll(CUT)) {
      const before = text.slice(Math.max(0, index + 1 - LONGEST_SECRET), index + 1).toLowerCase();
      for (const one of known) {
        let at = before.indexOf(one.slice(0, SHORTEST_CUT));
        while (at !== -1 && !one.startsWith(before.slice(at))) at = before.indexOf(one.slice(0, SHORTEST_CUT), at + 1);
        if (at !== -1) yield [index + 1 - (before.length - at), index + 1];
      }
    }
  }

  private withoutFolders(text: string): string {
    let rest = text;
    for (const root of this.roots) {
      if (!/[\\/]/.test(rest)) break;
      const folder = new RegExp(
        `(?<![\\w./-])${literal(root).replaceAll('/', '[\\\\/]')}(?:([\\\\/])|(?![\\w.-]))`,
        'g',
      );
      rest = rest.replace(folder, (_folder, slash) => (slash ? '' : '.'));
    }
    return rest.replace(HOME_FOLDER, '~');
  }
}
