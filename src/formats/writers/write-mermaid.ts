import { statedFiles } from '../../plan/model/content.ts';
import { appendTo } from '../../plan/model/graph.ts';
import type { Plan, Step } from '../../plan/model/schema.ts';
import { irreversibleMarks, planDetails, statedDependencies, stepDetails, withoutEmpty } from './plan-data.ts';

const STYLES: Record<string, string> = {
  completed: 'fill:#dcfce7,stroke:#15803d,color:#14532d',
  in_progress: 'fill:#dbeafe,stroke:#1d4ed8,color:#1e3a8a',
  failed: 'fill:#fee2e2,stroke:#b91c1c,color:#7f1d1d',
  cancelled: 'fill:#f4f4f5,stroke:#a1a1aa,color:#52525b',
};

function label(text: string): string {
  return `"${text.replace(/^\s|\s$|["#&<>`\\%\p{Cc}\u2028\u2029]/gu, (char) => `#${char.charCodeAt(0)};`)}"`;
}

/** Mermaid looks for "%%{…}%%" directives even inside comments. */
function comment(name: string, data: unknown): string {
  const json = JSON.stringify(data).replace(
    /[%\u2028\u2029]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `  %% ${name} ${json}`;
}

/** A flowchart. Dotted arrows are implied dependencies, hexagons are irreversible, and comments hold the rest. */
export function writeMermaid(plan: Plan): string {
  const { steps, risks, apis, estimatedLoc } = plan;
  const files = statedFiles(plan);
  const nodes = new Map(steps.map((step, at) => [step.id, `s${at + 1}`]));
  const children = new Map<string | null, Step[]>();
  for (const step of steps) appendTo(children, step.parent, step);
  const markOf = irreversibleMarks(plan);
  const draw = (step: Step, margin: string): string[] => {
    const [node, text, members] = [nodes.get(step.id), label(step.title), children.get(step.id)];
    if (members)
      return [
        `${margin}subgraph ${node}[${text}]`,
        ...members.flatMap((member) => draw(member, `${margin}  `)),
        `${margin}end`,
      ];
    return [
      `${margin}${node}${step.irreversible ? `{{${text}}}` : `[${text}]`}${STYLES[step.status] ? `:::${step.status}` : ''}`,
    ];
  };
  const arrows = (step: Step, ids: string[], arrow: string): string[] =>
    ids.map((id) => `  ${nodes.get(id)} ${arrow} ${nodes.get(step.id)}`);
  const lines = [
    ['flowchart TD'],
    (children.get(null) ?? []).flatMap((step) => draw(step, '  ')),
    steps.flatMap((step) => [
      ...arrows(step, statedDependencies(step), '-->'),
      ...arrows(step, step.impliedDependsOn, '-.->'),
    ]),
    Object.entries(STYLES).flatMap(([status, style]) =>
      steps.some((step) => step.status === status) ? `  classDef ${status} ${style}` : [],
    ),
    [comment('plan', { ...planDetails(plan), ...withoutEmpty({ risks, apis, files, estimatedLoc }) })],
    steps.map((step) => {
      const { id, description, replaces } = step;
      return comment(`step ${nodes.get(id)}`, {
        ...withoutEmpty({ id, description, replaces }),
        ...stepDetails(step, markOf(step)),
      });
    }),
  ];
  return `${lines.flat().join('\n')}\n`;
}
