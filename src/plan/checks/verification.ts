// How a plan says that its work will be verified: the entries of its verification or testing section.
import type { PlannedCheck } from '../model/content.ts';
import type { StepContent } from '../model/step-fields.ts';
import { type ProseLine, proseLines } from '../text/prose.ts';
import { commandsIn, isShellFence, looksLikeCommand } from '../text/quoted-commands.ts';

const VERIFICATION =
  /^[^\p{L}]*(?:(?:final|manual|automated|end.to.end|e2e|post.\w+|build|run|how to) (?:and |& )?){0,2}(?:verif(?:y|ication)|validat(?:e|ion)|test(?:s|ing)?|qa|checks|verificaci[oó]n|pruebas)(?: (?:and|&|\/) \w+)?(?: (?:plan|steps?|strategy|checklist|commands?|approach|it|everything))?[^\p{L}]*(?:\(.*\)\W*)?$|^[^\p{L}]*(?:验证|测试|検証|テスト|動作確認)(?:方[法式案]|步骤|计划|手順)?[^\p{L}]*$/iu;
/** "**Verify:** npm test" under a step. */
const VERIFY_LABEL = /^\W{0,2}(?:verify|verification|validation|test strategy)\W{0,2}[:：][*_]{0,2}\s*(\S.*)/i;
const MENTIONS_VERIFYING = /verif|validat|test|qa|checks|pruebas|验证|测试|検証|テスト|確認/i;
const WRITES_TESTS = /^\W*(?:add|create|write)\b(?! an? (?:file|user|account))[^.:]{0,40}(?:test|spec)/i;
const TABLE_RULE = /^[|:\s-]+$/;
const MOST_CHECKS = 200;

export function isVerificationHeading(text: string): boolean {
  return text.length < 100 && VERIFICATION.test(text);
}

function checksSaid(text: string): PlannedCheck[] {
  const commands = commandsIn(text);
  if (commands.length === 0) return [{ text, command: looksLikeCommand(text, false) ? text : null }];
  return commands.map((command) => ({ text: commands.length > 1 ? `\`${command}\`` : text, command }));
}

function checksOf(lines: readonly ProseLine[]): PlannedCheck[] {
  const checks: PlannedCheck[] = [];
  const hasList = lines.some(({ kind }) => kind === 'item' || kind === 'code' || kind === 'row');
  let continued = '';
  let margin = Infinity;
  lines.forEach(({ text, kind, language, indent }, at) => {
    if (kind === 'code') {
      const whole = continued + text.replace(/^\$ /, '');
      continued = whole.endsWith('\\') ? whole.slice(0, -1) : '';
      const command = whole.replace(/\s+# [^'"]*$/, '');
      if (!continued && isShellFence(language) && looksLikeCommand(command, language !== ''))
        checks.push({ text: `\`${command}\``, command });
      return;
    }
    if (kind === 'heading') margin = Infinity;
    const isTableHead = kind === 'row' && (TABLE_RULE.test(text) || TABLE_RULE.test(lines[at + 1]?.text ?? 'x'));
    if (kind === 'heading' || isTableHead || TABLE_RULE.test(text) || WRITES_TESTS.test(text)) return;
    if (kind === 'item') margin = Math.min(margin, indent);
    const said = checksSaid(kind === 'row' ? text.replace(/^\| ?| ?\|$/g, '').replaceAll(' | ', ' — ') : text);
    const leadsToCode = /[:：]\W*$/.test(text) && lines[at + 1]?.kind === 'code' && lines[at + 1]?.text !== '…';
    // Nested items and remarks say what to expect of the entry above.
    const isDetail = leadsToCode || (kind === 'item' ? indent > margin : kind === 'text' && hasList);
    checks.push(...said.filter(({ command }) => command !== null || !isDetail));
  });
  return checks;
}

function checksIn(markdown: string): PlannedCheck[] {
  if (!MENTIONS_VERIFYING.test(markdown)) return [];
  const checks: PlannedCheck[] = [];
  let section: ProseLine[] = [];
  const closeSection = (): void => {
    checks.push(...checksOf(section).slice(0, MOST_CHECKS));
    section = [];
  };
  let [under, isInside]: [readonly string[], boolean] = [[], false];
  for (const line of proseLines(markdown)) {
    if (line.under !== under) [under, isInside] = [line.under, line.under.some(isVerificationHeading)];
    const labelled = line.kind === 'code' ? undefined : VERIFY_LABEL.exec(line.text)?.[1];
    if (isInside) section.push(line);
    else {
      if (section.length > 0) closeSection();
      if (labelled) checks.push(...checksSaid(labelled));
    }
  }
  closeSection();
  return checks;
}

type StepText = Pick<StepContent, 'title' | 'description' | 'files'>;

/** Those of the steps come first. A step's own manual checks are part of that step, and are left to it. */
export function plannedChecks(steps: readonly StepText[], notes: string): PlannedCheck[] {
  const ofSteps = steps.flatMap(({ title, description, files }) => {
    const isSection = isVerificationHeading(title);
    const checks = isSection ? checksOf([...proseLines(description)]) : checksIn(description);
    return isSection && files.length === 0 ? checks : checks.filter(({ command }) => command !== null);
  });
  const distinct = new Map<string, PlannedCheck>();
  for (const check of [...ofSteps, ...checksIn(notes)]) {
    const key = check.command ?? check.text;
    if (!distinct.has(key) && distinct.size < MOST_CHECKS) distinct.set(key, check);
  }
  return [...distinct.values()];
}
