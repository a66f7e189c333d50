import { startsWithVerb } from '../../../plan/checks/verbs.ts';

/** `work` sections hold the steps. An `aside` holds criteria, context or risks, whose lists are not steps. */
export type SectionRole = 'work' | 'aside' | 'plain';

const WORK =
  /^(?:(?:the|my|detailed|proposed|recommended|ordered|remaining|implementation|execution|migration|action|work|development|delivery|phased|concrete) ){0,3}(?:steps?|tasks?|sub-?tasks|task (?:list|breakdown)|to-?dos?(?: list)?|plan(?: of work)?|approach|implementation|changes|improvements|fix(?:es)?|solution|instructions|milestones|slices|units|phases|action items|work items|work breakdown|roadmap|procedure|what to do|checklist)(?:$| (?:and|to|by|in) )|^(?:implementation|execution) (?:order|sequence)$|\bstep by step\b|\bplan$|^(?:任务(?:清单|列表|分解)?|(?:实施|实现|执行)?(?:步骤|计划)|(?:実装)?(?:タスク|手順|ステップ)(?:一覧|リスト)?|작업 목록)$|^(?:key|code|required|planned) changes$|^(?:pasos|tareas|procedimiento|cambios|fases)\b/;
const FILES = /^(?:\w+ ){0,2}files(?:$| (?:to|changed|modified|created|affected|touched))|^file changes$/;
const ASIDE = new RegExp(
  [
    '^(?:\\w+ ){0,2}(?:verification|validation|criteria|considerations|assumptions|risks?|notes?|questions|decisions|principles|references?|requirements|constraints|deliverables|goals?|objectives?|summary|overview|context|background|findings|metrics|prerequisites?|evidence|alternatives|benefits|limitations|conventions|guardrails|issues|dependencies|strategy|outcomes?)(?:$| (?:and|for|checklist|commands|steps|plan|mitigations?|considered|made|of)\\b)',
    '^(?:acceptance|success|definition of done|done when|exit|verify|expected|must (?:not|have)|out of scope|non goals|scope|future|follow ups?|rollback|tl dr|problem|motivation|rationale|why|current (?:state|behavio)|root cause|edge cases|critical path|parallel|dependency|execution flow|format|legend|appendix|table of contents|contents|flags|changelog|commit strategy|how to (?:test|verify)|what we re not)',
    '^(?:ac|tests?|testing|qa)$|^(?:manual |automated )?(?:test|testing|qa) (?:plan|cases|checklist|scenarios|approach|steps)|^(?:final|review|quality) checklist',
    FILES.source,
    '^(?:confirm|checks?|purpose|troubleshooting|common (?:errors|problems)|pre ?conditions|pre ?flight|before you|when to use|related|see also|contacts?|escalation|symptoms?|glossary|roll back|revision history|post mortem)\\b(?:$| (?:checks?|checklist|begin|start|this|doc\\w*|links|runbooks|big picture|guide))',
    '^(?:contexto|objetivos?|resumen|riesgos|requisitos|notas|verificación|criterios)\\b|^(?:목표|요약|배경|참고|개요|결론)$',
    '验收|原则|风险|概览|概述|背景|成功标准|注意事项|依赖关系|受け入れ|完了条件|概要|リスク|依存関係|検証',
  ].join('|'),
);

const ACTS_ON_IT =
  /^(?:add|update|create|install|write|remove|delete|fix|implement|configure|copy|move|upload|publish|generate) /;

export function headingKey(text: string): string {
  return text
    .slice(0, 120)
    .toLowerCase()
    .replace(/\([^()]*\)/g, '')
    .replaceAll('&', ' and ')
    .replace(/[^\p{L}\d-]+|(?<!\bto|\bsub)-/gu, ' ')
    .replace(/ +/g, ' ')
    .trim();
}

/** Chapters of a design document, and questions. */
const DESCRIPTIVE =
  /^(?:\w+ ){0,2}(?:architecture|design|stack|structure|layout|model|schema|flow|vision|features|algorithm|format|status|usage|examples?|timeline|estimates?|analysis|introduction|conclusion|roles|results?|log|history|options?|comparison|resources)$|^(?:what|how|when|who|where|option|alternative|scenario)\b|架构|技术栈|arquitectura/;

export function describesRatherThanActs(heading: string): boolean {
  return DESCRIPTIVE.test(headingKey(heading)) && !startsWithVerb(heading);
}

export function listsFiles(heading: string): boolean {
  return FILES.test(headingKey(heading));
}

export function roleOfHeading(text: string): SectionRole {
  const key = headingKey(text);
  // "Add release notes" and "Install dependencies" end like asides, but are work.
  if (ASIDE.test(key) && !ACTS_ON_IT.test(key)) return 'aside';
  return WORK.test(key) ? 'work' : 'plain';
}
