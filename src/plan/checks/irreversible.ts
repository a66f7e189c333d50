// Finds steps that cannot be undone although their author did not say so. Only an imperative
// clause counts: "Drop the orders table" does; "Add a test that drops the table" does not.

import type { Hazard } from '../../shell/analysis.ts';
import { hazardsIn } from '../../shell/hazards-in.ts';
import type { StepContent } from '../model/step-fields.ts';
import { LIVE, REHEARSAL, RISKY_WORD, RULES } from './irreversible-phrases.ts';

export type StepWords = Pick<StepContent, 'title' | 'description' | 'tool' | 'risk'> &
  Partial<Pick<StepContent, 'files'>>;

export interface Irreversibility {
  /** True holds the step for a confirmation. False only gives a warning. */
  certain: boolean;
  reason: string;
}

const LEAD_IN =
  /^(?:(?:[-*+>#]+|\([^()]{1,20}\)|\d+[.)]|\[\w{1,4}\]|then|finally|now|first|next|and|also|please|manually|permanently|bulk|step \d+:) )+/;
/** Titles of steps that write code or text. Actions in their details describe that code, so they hold no step. */
const BUILDS =
  /^(?:\[\w+\] )*(?:implement|add|(?:re)?write(?! (?:the )?(?:git )?history)|create|build|design|define|document|test|refactor|support|handle|fix|draft|prepare|extend|wire up|develop|author|update|integrate|review|plan|describe|explain|crear|implementar|añadir|agregar)\b|^(?:实现|添加|新增|编写|创建)|(?:実装|追加|作成)(?:する)?$/i;
/** Words before a command, in its own clause, by which it is not run: "never run", "the hook should block". */
const DENIED_BEFORE =
  /(?:\b(?:not|never|avoid|without|instead of|rather than|prevents?|blocks?|rejects?|refuses?|should|detects?|such as|like|e\.g)\b|n['’]t\b)[^,;.()]{0,60}$|\b(?:rollback|roll back|undo|revert)\b|不要|禁止|\bnunca\b/i;
/** Words after a command that describe it: "is blocked", "would lose data". */
const DESCRIBED_AFTER = /^\W{0,3}(?:is|are|was|would|should|must|can(?:not|'t)|does(?: not|n't)|fails|→|->)(?!\w)/i;
/** "Destructive actions", but not "a non-destructive check". */
const CALLS_ITSELF_DESTRUCTIVE =
  /(?<!non-?|not |no |avoid |prevent |before |any |as )\bdestructive\b|\bpoint of no return\b|\bdestructiv[oa]s?\b|破坏性|破壊的/i;
const WARNS_OF_LOSS =
  /\b(?:this|it)(?: \w+)? (?:is (?:a )?destructive|(?:will )?permanently (?:delete|destroy|remove|erase)s?|(?:will )?(?:delete|destroy|erase|wipe)s? all\b)/i;
/** No rule knows every tool. Where a step's title and its command both say "delete", that is enough. */
const SAYS_IT_DELETES =
  /\b(?:delete|remove|purge|destroy|drop|wipe|erase|decommission|tear ?down|clean ?up)\b|eliminar|borrar|删除|削除/i;
const DELETES_REMOTELY =
  /^ *(?!(?:git|find|grep|rg|sed|echo|cat|rsync|docker|kind|minikube|ip|kubectl|oc|brew|npm|const|let|await|def|class|func)\b)[a-z./][\w./-]* (?![^\n]*(?:dry-?run|--help))(?:[^\n#(]{0,200}[ /:])?(?:[dD]elete|DELETE|destroy|purge)(?![a-z(.])/m;
const UNDOING_CAPTION = /^\W*(?:rollback|roll back|to undo|undo|revert)\b[^.]{0,40}$/i;
/** A line that says how the work is judged, not what is done. */
const DESCRIBES =
  /^[\s*_>-]{0,12}(?:\w+ )?(?:tests?|verify|verification|goal|purpose|acceptance|expected|checkpoint|example|scenario)(?: \w+)?[*_]{0,2}:/i;
const FENCE_MARK = /^\s*(?:```+|~~~+)\s*(\w*)/;
const RUNNABLE_LANGUAGE = /^(?:(?:ba|z)?sh|shell|console|terminal|sql|psql|pgsql|mysql|mongo(?:sh)?|)$/i;
const PROMPT = /^\s*(?:\$|\w+=?[#>]) /;
const UP_TO_RUN = /^.{0,80}?\b(?:run|execute|with|using|via) /i;
const VERB_AND_COMMAND = /^\s*(?:drop|truncate|delete|update|alter|mail|shred)\b/i;
const UPPER_CASE_SQL = /^[A-Z]{4,} [A-Z]{4}/;
const SENTENCE_START = /^[A-Z][a-z]+ /;
const CLAUSE_BREAK = /[.;!] |, (?:and |then )?| and (?:then )?| then | [-–—] |: |[。；，：]/;

const LONGEST_CLAUSE = 300;

const TESTS_AS_CONDITION = /\b(?:if|once|after|when|run) (?:the |all )*tests\b/g;

/** "Drop the test database", but not "Test the release in production". */
function isRehearsalText(text: string): boolean {
  return REHEARSAL.test(text.replace(TESTS_AS_CONDITION, '')) && !/\bprod/.test(text);
}

function clausesOf(text: string): string[] {
  return text
    .split('\n')
    .filter((line) => RISKY_WORD.test(line) && !DESCRIBES.test(line))
    .flatMap((line) => line.split(CLAUSE_BREAK))
    .map((clause) =>
      clause
        .slice(0, LONGEST_CLAUSE)
        .toLowerCase()
        .replace(/\*|^\W*`(?=.* .*`)/g, '')
        .replaceAll('`', "'")
        .trim()
        .replace(LEAD_IN, ''),
    );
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
  const parts = line.split('`');
  if (parts.length > 1) {
    let before = '';
    return parts.filter((part, at) => {
      if (at % 2 === 0) before = (before + part).slice(-LONGEST_CLAUSE);
      return at % 2 === 1 && !DENIED_BEFORE.test(before) && !DESCRIBED_AFTER.test(parts[at + 1] ?? '');
    });
  }
  if (DENIED_BEFORE.test(UP_TO_RUN.exec(line)?.[0] ?? line.slice(0, LONGEST_CLAUSE))) return [];
  const command = line.replace(UP_TO_RUN, '');
  // English such as "Delete from the list" or "Truncate long names" is not SQL.
  const isEnglish = VERB_AND_COMMAND.test(command) && !UPPER_CASE_SQL.test(command);
  return isEnglish || SENTENCE_START.test(command) || !command.includes(' ') ? [] : [command];
}

/** The commands that a text tells its reader to run: code spans, shell fences and "run …". */
function commandsIn(text: string): string[] {
  const commands: string[][] = [];
  let above = '';
  let fence: { language: string; lines: string[] } | null = null;
  for (const line of text.split('\n')) {
    const language = FENCE_MARK.exec(line)?.[1];
    if (language !== undefined) {
      if (fence && RUNNABLE_LANGUAGE.test(fence.language) && !UNDOING_CAPTION.test(above))
        commands.push([fence.lines.join('\n')]);
      fence = fence ? null : { language, lines: [] };
    } else if (fence) fence.lines.push(line.replace(PROMPT, ''));
    else if (line.trim()) {
      above = line;
      commands.push(commandsOnLine(line));
    }
  }
  return commands.flat();
}

/** Prose is often no valid shell, and a plan's words are no program's name, so neither guess counts here. */
function judgeCommands(commands: readonly string[]): Hazard[] {
  return [...new Set(commands)]
    .flatMap(hazardsIn)
    .filter(({ kind, rule }) => kind !== 'unreadable' && rule !== 'subcommand-name');
}

/** Routine in a working copy. These hold a step only if it names production or an absolute path. */
const isLocalLoss = ({ kind, rule }: Hazard): boolean =>
  ['uncommitted', 'files', 'named', 'planhold'].includes(kind) || rule === 'volumes';
const REMOVES_ABSOLUTE_PATH = /rm -\w+ [/~]/;
/** "Add a job to archive and delete the backups": the deletion is what the job does. */
const PURPOSE_CLAUSE = /^(?:(?! and |, ).)*?\b(?:to|that|which|for|when)\b/is;

const GERUND = /^(\W*)(delet|remov|purg|wip|eras|terminat|truncat)ing\b|^(\W*)(?:(drop)p|(destroy|decommission))ing\b/i;
const TRYING = /^(?:attempt|try|proceed) to /i;

/** A runbook's "Deleting a database" and "Try to delete it" are orders too. */
function asOrder(title: string): string {
  return title
    .replace(TRYING, '')
    .replace(GERUND, (_, __, stem, ___, drop, whole) => (stem ? `${stem}e` : (drop ?? whole)));
}

const ORDERS_DELETION =
  /^(?:\([^()]*\) )?\W*(?:permanently |manually )?(?:delete|destroy|purge|wipe|erase|terminate)\s/i;
/** Parts of a working copy, and what a system makes again by itself. */
const COMES_BACK =
  /\b(?:code|files?|folders?|director(?:y|ies)|functions?|methods?|class(?:es)?|components?|modules?|imports?|helpers?|tests?|branch(?:es)?|comments?|routes?|endpoints?|buttons?|dialog|handlers?|flow|ui|api|features?|dead|unused|pods?|jobs?|deployments?|containers?|caches?|locks?|process(?:es)?|sessions?|worktrees?)\b/i;
const AT_A_CONSOLE =
  /https?:\/\/|\b(?:console|portal|dashboard|bastion|prod|production|navigate to|log ?in to)\b|^\s*```(?:bash|sh|shell|console|sql|ruby|powershell)\b(?!\n\s*(?:git|rm) )/im;

/** "Delete the project", done at a console and to no file of the working copy. */
function deletesFromRunningSystem({ title, description, files = [] }: StepWords): boolean {
  const object = title.slice(0, LONGEST_CLAUSE).split(/[.:(]\s| (?:to|so|via|from|in|using) /, 1)[0] ?? '';
  return (
    files.length === 0 && ORDERS_DELETION.test(title) && !COMES_BACK.test(object) && AT_A_CONSOLE.test(description)
  );
}

/** Looks at the step's commands, then its title, then its description. */
function judgeWords(step: StepWords): Irreversibility | null {
  const { description, tool } = step;
  const title = asOrder(step.title);
  const builds = BUILDS.test(title);
  const isRehearsal = isRehearsalText(title.toLowerCase());
  const summary = description.slice(0, LONGEST_CLAUSE).split('\n', 1)[0] ?? '';
  const context = `${title.slice(0, LONGEST_CLAUSE)} ${summary}`.toLowerCase();

  const commands = commandsIn(`${title}\n${tool ?? ''}\n${description}`);
  const hazards = judgeCommands(commands);
  for (const hazard of isRehearsal ? [] : hazards) {
    const stepRunsIt = !builds || hazard.kind === 'publish' || hazard.rule === 'force-push';
    const isOutside =
      REMOVES_ABSOLUTE_PATH.test(context) || (hazard.kind === 'files' && /^[/~]/.test(hazard.target ?? ''));
    const isRoutine = isLocalLoss(hazard) && !LIVE.test(context) && !isOutside;
    if (stepRunsIt && !isRoutine) return { certain: true, reason: hazard.effect };
  }
  if (!builds && !isRehearsal && (CALLS_ITSELF_DESTRUCTIVE.test(title) || WARNS_OF_LOSS.test(description)))
    return { certain: true, reason: 'The plan calls it destructive.' };
  if (
    !builds &&
    !isRehearsal &&
    SAYS_IT_DELETES.test(title) &&
    commands.some((command) => DELETES_REMOTELY.test(command))
  )
    return { certain: true, reason: 'It deletes something outside the working copy.' };
  if (!isRehearsal && deletesFromRunningSystem({ ...step, title }))
    return { certain: true, reason: 'It deletes something from a running system.' };
  const byTitle = judgeImperatives(title, context);
  if (byTitle?.certain && !(builds && PURPOSE_CLAUSE.test(title))) return byTitle;
  const byDescription = isRehearsal ? null : judgeImperatives(description, '');
  if (byDescription?.certain && !builds) return byDescription;
  const descriptionReason = builds && !byDescription?.certain ? undefined : byDescription?.reason;
  const reason = byTitle?.reason ?? hazards[0]?.effect ?? descriptionReason;
  return reason ? { certain: false, reason } : null;
}

/** A revision asks twice of each step: for its mark, and for a warning. */
const judgements = new WeakMap<StepWords, Irreversibility | null>();

export function judgeIrreversibility(step: StepWords): Irreversibility | null {
  if (!judgements.has(step)) judgements.set(step, judgeWords(step));
  return judgements.get(step) ?? null;
}

/** Why a step is plainly irreversible, as a sentence for the reviewer. */
export function inferIrreversibility(step: StepWords): string | null {
  const judged = judgeIrreversibility(step);
  return judged?.certain ? judged.reason : null;
}
