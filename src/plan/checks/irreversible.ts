// Finds steps that cannot be undone although their author did not say so. Only an imperative
// clause counts: "Drop the orders table" does; "Add a test that drops the table" does not.

import type { Hazard } from '../../shell/analysis.ts';
import { hazardsIn } from '../../shell/hazards-in.ts';
import type { StepContent } from '../model/step-fields.ts';

export type StepWords = Pick<StepContent, 'title' | 'description' | 'tool' | 'risk'>;

export interface Irreversibility {
  /** True holds the step for a confirmation. False only gives a warning. */
  certain: boolean;
  reason: string;
}

interface Rule {
  order: RegExp;
  /** If given, a match is certain only where these words appear too. */
  certainWith?: RegExp;
  unless?: RegExp;
  reason: string;
}

/** Up to four words between verb and noun: "drop [the old orders] table". */
const GAP = '(?: (?!(?:for|from|in|on|to|that|when|with|of) )\\S+){0,4}?';
/** The noun ends its phrase: "the table", but not "the table component". */
const ENDS =
  '(?=$|[.,;:)]| (?:in|on|from|for|to|and|of|at|after|before|once|that|older|with|via|about|using|by|now|permanently|\\(|[`\'"]))';
const DATA =
  'tables?|databases?|dbs?|schemas?|columns?|collections?|buckets?|volumes?|disks?|backups?|snapshots?|clusters?|records|rows|data|accounts?|users|customers|repo(?:sitory|sitories|s)?|instances?|servers?|namespaces?|mailbox(?:es)?';
const AUDIENCE =
  'customers?|users|subscribers|clients|members|employees|staff|everyone|mailing list|investors|partners|vendors?|suppliers?|recipients|attendees|addresses|contacts|leads|press';
const MESSAGE =
  'e-?mails?|newsletters?|sms|texts?|announcements?|campaigns?|invoices?|invitations?|invites|notices?|letters?|reminders?';
const LIVE = /\b(?:prod|production|live|customers?|permanently|for good)\b/;
const REHEARSAL =
  /\b(?:dry[- ]run|test|tests|testing|staging|sandbox|local|locally|mock|fake|temp|temporary|scratch|fixtures?|sample|draft|preview|dev)\b/;

function order(verbs: string, objects: string): RegExp {
  return new RegExp(`^(?:${verbs})${GAP} (?:${objects})${ENDS}`);
}

const RULES: Rule[] = [
  {
    order: /^force[- ]?push(?:$| (?!protection|guard|detection|without))|^push .{0,40}with --force/,
    reason: 'It force-pushes, which overwrites history on the remote.',
  },
  {
    order: order('drop|truncate', 'tables?|databases?|dbs?|schemas?|collections?'),
    reason: 'It drops or empties a table or database.',
  },
  { order: order('wipe|destroy|erase|shred', DATA), reason: 'It destroys data or infrastructure.' },
  {
    order: order('delete|purge|drop|remove|terminate|decommission|tear down|empty|overwrite|reset', DATA),
    certainWith: LIVE,
    unless: /^(?:remove|reset|empty|overwrite)(?!.*\b(?:prod|production|live)\b)/,
    reason: 'It deletes data or infrastructure.',
  },
  {
    order:
      /^(?:drop|truncate) table \S|^(?:delete|destroy|wipe|tear down) (?:the )?prod(?:uction)?(?: environment| stack)?$/,
    reason: 'It deletes data or infrastructure.',
  },
  {
    order:
      /^(?:publish|release|upload|push|submit)(?: \S+){0,6} (?:to|on) (?:the )?(?:npm|pypi|crates\.io|rubygems|nuget|maven central|app store|play store|google play|(?:\S+ ){0,2}marketplace)\b/,
    reason: 'It publishes a package, which cannot be taken back.',
  },
  {
    order: order('publish', 'packages?|crates?|gems?|releases?|librar(?:y|ies)|sdk|(?:version )?v?\\d+\\.\\d[\\w.-]*'),
    reason: 'It publishes a package, which cannot be taken back.',
  },
  {
    order: order(
      'publish|post|tweet|announce',
      'posts?|articles?|announcements?|press release|threads?|tweets?|videos?',
    ),
    certainWith: /\b(?:twitter|x|linkedin|public|publicly|blog|reddit|youtube|press)\b/,
    reason: 'It publishes something for anyone to see.',
  },
  {
    order:
      /^pay (?!attention|down|off|special|close|button|page|flow|screen|as you|per\b)|^(?:wire|transfer|send|refund|charge)(?: \S+){0,3} (?:[$€£¥]\d|\d[\d,.]* ?(?:usd|eur|gbp|btc|eth|dollars|euros))/,
    reason: 'It moves money.',
  },
  { order: order('charge|refund|bill', `cards?|orders?|payments?|${AUDIENCE}`), reason: 'It moves money.' },
  {
    order: order(
      'wire|transfer|send|issue|make|submit|execute|run',
      'funds|money|payments?|payouts?|refunds?|payroll|deposit|wire transfer',
    ),
    reason: 'It moves money.',
  },
  {
    order:
      /^(?:buy|purchase) (?:the|an?|\d+) |^place (?:the|an?) (?:\S+ )?order\b|^book (?:the|an?) (?:\S+ )?(?:flight|hotel|venue|ticket)/,
    reason: 'It spends money.',
  },
  {
    order: order('e-?mail|mail|text|message', AUDIENCE),
    reason: 'It sends a message to people outside, which cannot be recalled.',
  },
  {
    order: order('send|send out|blast', MESSAGE),
    certainWith: new RegExp(`\\b(?:${AUDIENCE}|newsletter|campaign)\\b`),
    reason: 'It sends a message, which cannot be recalled.',
  },
  {
    order: order('notify', AUDIENCE),
    certainWith: /\b(?:all|by e-?mail|customers|subscribers)\b/,
    reason: 'It sends a message, which cannot be recalled.',
  },
  {
    order: order('revoke|rotate', 'keys?|credentials|certificates?|tokens?|secrets?'),
    certainWith: /^revoke.*\b(?:prod|production|live)\b/,
    reason: 'It revokes credentials that something may still use.',
  },
  {
    order:
      /^(?:deploy|migrate|cut over|roll out|release|(?:run|apply) (?:\S+ ){0,3}migrations?)(?: \S+){0,5} (?:to|on|in|against) (?:the )?prod/,
    certainWith: /\bdestructive\b/,
    reason: 'It changes production.',
  },
  {
    order:
      /^(?:删除|清空|销毁).{0,6}(?:生产|线上).{0,8}(?:库|表|数据)|^本番.{0,16}を削除|^强制推送|^发布.{0,12}到 ?npm/,
    reason: 'It deletes production data or publishes for good.',
  },
];

const RISKY_WORD =
  /drop|truncate|wipe|destroy|erase|shred|delete|purge|remove|terminate|decommission|tear|empty|overwrite|reset|push|publish|release|upload|submit|post|tweet|announce|pay|wire|transfer|send|refund|charge|bill|funds|money|buy|purchase|place|book|mail|text|message|blast|notify|revoke|rotate|prod|[删清销強强发削]/i;
const LEAD_IN =
  /^(?:(?:[-*+>#]+|\d+[.)]|\[\w{1,4}\]|then|finally|now|first|next|and|also|please|manually|permanently|bulk|step \d+:) )+/;
/** Titles of steps that write code or text. Actions in their details describe that code, so they hold no step. */
const BUILDS =
  /^(?:\[\w+\] )*(?:implement|add|(?:re)?write(?! (?:the )?(?:git )?history)|create|build|design|define|document|test|refactor|support|handle|fix|draft|prepare|extend|wire up|develop|author|update|integrate|review|plan|describe|explain)\b/i;
const NEGATED =
  /\b(?:not|never|avoid|without|instead of|prevent|block|reject|refuse|rollback|roll back|if|should)\b|n['’]t\b/i;
/** A line that says how the work is judged, not what is done. */
const DESCRIBES =
  /^[\s*_>-]{0,12}(?:\w+ )?(?:tests?|verify|verification|goal|purpose|acceptance|expected|checkpoint|example|scenario)(?: \w+)?[*_]{0,2}:/i;
const FENCE_MARK = /^\s*(?:```+|~~~+)\s*(\w*)/;
const RUNNABLE_LANGUAGE = /^(?:(?:ba|z)?sh|shell|console|sql|)$/i;
const CODE_SPAN = /`[^`]*`/g;
const UP_TO_RUN = /^.{0,80}?\b(?:run|execute|with|using|via) /i;
const VERB_AND_COMMAND = /^\s*(?:drop|truncate|delete|update|alter|mail|shred)\b/i;
const UPPER_CASE_SQL = /^[A-Z]{4,} [A-Z]{4}/;
const SENTENCE_START = /^[A-Z][a-z]+ /;
const CLAUSE_BREAK = /[.;!] |, (?:and |then )?| and (?:then )?| then | [-–—] |: /;

const LONGEST_CLAUSE = 300;

/** "Drop the test database", but not "Test the release in production". */
function isRehearsalText(text: string): boolean {
  return REHEARSAL.test(text) && !/\bprod/.test(text);
}

function clausesOf(text: string): string[] {
  return text
    .split('\n')
    .filter((line) => RISKY_WORD.test(line) && !DESCRIBES.test(line))
    .flatMap((line) => line.split(CLAUSE_BREAK))
    .map((clause) => clause.slice(0, LONGEST_CLAUSE).toLowerCase().replace(/[*`]/g, '').trim().replace(LEAD_IN, ''));
}

function judgeImperatives(text: string, context: string): Irreversibility | null {
  let doubtful: Irreversibility | null = null;
  for (const clause of clausesOf(text)) {
    if (isRehearsalText(clause)) continue;
    const rule = RULES.find(({ order, unless }) => order.test(clause) && !unless?.test(clause));
    if (!rule) continue;
    if (!rule.certainWith || rule.certainWith.test(clause) || rule.certainWith.test(context))
      return { certain: true, reason: rule.reason };
    doubtful ??= { certain: false, reason: rule.reason };
  }
  return doubtful;
}

/** The code spans of a line of prose, or else the command after "run". */
function commandsOnLine(line: string): string[] {
  if (NEGATED.test(line.replace(CODE_SPAN, ''))) return [];
  const spans = line.split('`').filter((_, at) => at % 2 === 1);
  if (spans.length > 0) return spans;
  const command = line.replace(UP_TO_RUN, '');
  // English such as "Delete from the list" or "Truncate long names" is not SQL.
  const isEnglish = VERB_AND_COMMAND.test(command) && !UPPER_CASE_SQL.test(command);
  return isEnglish || SENTENCE_START.test(command) || !command.includes(' ') ? [] : [command];
}

/** The commands that a text tells its reader to run: code spans, shell fences and "run …". */
function commandsIn(text: string): string[] {
  const commands: string[][] = [];
  let fence: { language: string; lines: string[] } | null = null;
  for (const line of text.split('\n')) {
    const language = FENCE_MARK.exec(line)?.[1];
    if (language !== undefined) {
      if (fence && RUNNABLE_LANGUAGE.test(fence.language)) commands.push([fence.lines.join('\n')]);
      fence = fence ? null : { language, lines: [] };
    } else if (fence) fence.lines.push(line);
    else commands.push(commandsOnLine(line));
  }
  return commands.flat();
}

/** Prose is often no valid shell, and a plan's words are no program's name, so neither guess counts here. */
function judgeCommands(text: string): Hazard[] {
  return commandsIn(text)
    .flatMap(hazardsIn)
    .filter(({ kind, rule }) => kind !== 'unreadable' && rule !== 'subcommand-name');
}

/** Routine in a working copy. These hold a step only if it names production or an absolute path. */
const isLocalLoss = ({ kind, rule }: Hazard): boolean =>
  ['uncommitted', 'files', 'named', 'planhold'].includes(kind) || rule === 'volumes';
const REMOVES_ABSOLUTE_PATH = /rm -\w+ [/~]/;
/** "Add a job to archive and delete the backups": the deletion is what the job does. */
const PURPOSE_CLAUSE = /^(?:(?! and |, ).)*?\b(?:to|that|which|for|when)\b/is;

/** Looks at the step's commands, then its title, then its description. */
export function judgeIrreversibility({ title, description, tool }: StepWords): Irreversibility | null {
  const builds = BUILDS.test(title);
  const isRehearsal = isRehearsalText(title.toLowerCase());
  const summary = description.slice(0, LONGEST_CLAUSE).split('\n', 1)[0] ?? '';
  const context = `${title.slice(0, LONGEST_CLAUSE)} ${summary}`.toLowerCase();

  const hazards = judgeCommands(`${title}\n${tool ?? ''}\n${description}`);
  for (const hazard of isRehearsal ? [] : hazards) {
    const stepRunsIt = !builds || hazard.kind === 'publish' || hazard.rule === 'force-push';
    const isRoutine = isLocalLoss(hazard) && !LIVE.test(context) && !REMOVES_ABSOLUTE_PATH.test(context);
    if (stepRunsIt && !isRoutine) return { certain: true, reason: hazard.effect };
  }
  const byTitle = judgeImperatives(title, context);
  if (byTitle?.certain && !(builds && PURPOSE_CLAUSE.test(title))) return byTitle;
  const byDescription = isRehearsal ? null : judgeImperatives(description, '');
  if (byDescription?.certain && !builds) return byDescription;
  const descriptionReason = builds && !byDescription?.certain ? undefined : byDescription?.reason;
  const reason = byTitle?.reason ?? hazards[0]?.effect ?? descriptionReason;
  return reason ? { certain: false, reason } : null;
}

/** Why a step is plainly irreversible, as a sentence for the reviewer. */
export function inferIrreversibility(step: StepWords): string | null {
  const judged = judgeIrreversibility(step);
  return judged?.certain ? judged.reason : null;
}
