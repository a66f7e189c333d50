// The labels of "Label: value" lines, table columns and spreadsheet headers.
const LABELS = {
  dependsOn:
    'depends on|depends upon|depend on|dependent on|depends|dependson|blocked by|blockedby|predecessors|predecessor|依赖任务|前置任务|依赖于|依存タスク|前提タスク|先行タスク|선행 작업',
  /** These also introduce packages, documents and conditions. */
  dependencies:
    'dependencies|dependency|deps|dep|requires|needs|after|prerequisites|prerequisite|prereqs|prereq|依赖|依賴|依赖关系|依赖项|前置条件|前置依赖|前置|依存|依存関係|依存先|前提|前提条件|의존|의존성|선행',
  blocks: 'blocks|unblocks|blocking|successors|required by|阻塞|ブロック',
  implied: 'implied after',
  waitsFor: 'waits for|waiting for|waiting on|wait for|waits on|external wait|external dependency',
  tool: 'tool/skill|tools/skills|tool / skill|skill/tool|tool or skill|tool|tools|skill|工具|ツール',
  risk: 'risk|risks|风险|リスク',
  doneWhen:
    'done when|done condition|definition of done|acceptance criteria|acceptance|success criteria|完成标准|验收标准|完了条件',
  irreversible: 'irreversible|is irreversible|不可逆',
  reversible: 'reversible|is reversible|reversibility|undoable|can be undone',
  rollback: 'rollback|roll back|undo',
  warning: 'warning|caution|danger|safety|safeguard|risk level',
  confirmation:
    'confirmation|confirm|destructive|approval|sign off|gate|human approval|manual approval|human confirmation|requires confirmation|require confirmation|needs confirmation|confirmation required|confirmation needed|requires approval|require approval|needs approval|approval required|approval needed|requires human approval|human approval required',
  status: 'status|state|progress|done|completed|状态|状態|ステータス|상태',
  failure: 'failure',
  replaces: 'replaces',
  parent: 'in group|parent|parent id|parent task',
  id: 'id|#|no|nr|key|task id|step id|task #|step #|issue key|number|wbs|编号|序号|任务id|任务编号|番号',
  title:
    'title|name|task|step|task name|step name|task title|summary|action|activity|item|work item|subject|任务|任务名称|名称|标题|タスク|タスク名|작업',
  description: 'description|details|描述|说明|説明|内容',
  group: 'phase|stage|group|section|section/column|milestone|epic|阶段|フェーズ',
  goal: 'goal|objective|目标|目的|목표',
  assumptions: 'assumptions|assumption|假设',
  depth: 'depth|plan depth|planning depth|review depth|depth level|planning level|planning mode|plan type|深度',
  maxAttempts: 'max attempts',
  maxSteps: 'max steps',
  estimatedLoc: 'estimated lines|estimated loc',
  plan: 'plan',
};

export type Label = keyof typeof LABELS;

const LABEL_OF = new Map(
  Object.entries(LABELS).flatMap(([label, names]) => names.split('|').map((name) => [name, label as Label] as const)),
);

export function labelOf(name: string): Label | undefined {
  const lower = name.toLowerCase();
  return (
    LABEL_OF.get(lower) ??
    LABEL_OF.get(
      lower
        .normalize('NFKC')
        .replace(/\([^()]*\)|[^\p{L}\d#/\s_-]/gu, '')
        .replace(/[\s_-]+/g, ' ')
        .trim(),
    )
  );
}

export interface Field {
  label: Label;
  value: string;
}

/** Reads "Label: value", whichever side of the colon the bold or italic marks fall. */
export function fieldOf(text: string): Field | undefined {
  const match = /^(?!["`])([^:：]{1,40})[:：](?:[*_]{1,3}(?=\s|$|[^\p{sc=Latin}]))?/u.exec(text);
  const label = match && labelOf(match[1] ?? '');
  if (!match || !label) return undefined;
  const value = text.slice(match[0].length).trim();
  const opening = /^[*_]{1,3}/.exec(text)?.[0];
  const wrapped = opening && !match[0].includes(opening, opening.length);
  if (!wrapped) return { label, value };
  if (value.endsWith(opening)) return { label, value: value.slice(0, -opening.length) };
  return { label, value: value.startsWith(opening) ? value.slice(opening.length) : value };
}

export const SEVERAL_FIELDS = / [|·] (?=[*_]{0,2}\p{L}[\p{L} ]{1,20}[*_]{0,2}[:：])/u;

/** The fields of a line such as "Tool: psql | Risk: none". */
export function fieldsOn(text: string): Field[] {
  return text.split(SEVERAL_FIELDS).flatMap((part) => fieldOf(part) ?? []);
}
