// What the model is told, and the shape of each answer. Every member is required, as strict schemas demand.
import { z } from 'zod';
import type { Inventory } from '../plan/model/parsed-plan.ts';
import type { Depth } from '../plan/model/schema.ts';
import { maskSecrets } from '../plan/text/secrets.ts';
import { clipped } from '../plan/text/wording.ts';

const LONGEST_INVENTORY = 8000;
const texts = z.array(z.string());

export const PLANNER_ROLE =
  'You plan work that an AI agent will carry out and a person will review. You answer in JSON.';
export const ENGINEER_ROLE =
  'You are an experienced programmer who plans a change before coding it. You answer in JSON.';

export const stepShape = z.object({
  id: z.string(),
  title: z.string(),
  description: z.string(),
  depends_on: texts,
  tool: z.string(),
  risk: z.string(),
  irreversible: z.boolean(),
});

export const STEP_EXAMPLE =
  '{"id": "1", "title": "verb and object", "description": "one sentence", "depends_on": [], "tool": "", "risk": "", "irreversible": false}';

export const generalShape = z.object({
  title: z.string(),
  goal: z.string(),
  done_when: z.string(),
  assumptions: texts,
  steps: z.array(stepShape),
  flags: texts,
});

export const codingShape = z.object({
  sub_problems: z.array(z.object({ title: z.string(), description: z.string(), depends_on: texts })),
  apis: z.array(z.object({ name: z.string(), version_requirement: z.string(), purpose: z.string() })),
  risks: z.array(z.object({ risk: z.string(), mitigation: z.string(), severity: z.enum(['high', 'medium', 'low']) })),
  files_affected: z.array(z.object({ path: z.string(), change_type: z.enum(['create', 'modify', 'delete']) })),
  order: texts,
  estimated_loc: z.number().meta({ type: 'integer' }),
});

export function tagged(name: string, text: string | undefined): string {
  return text?.trim() ? `<${name}>\n${text.trim()}\n</${name}>` : '';
}

export function promptOf(parts: readonly string[], example: string, rules: readonly string[]): string {
  const form = `Answer with one JSON object of this form, and nothing around it:\n${example}`;
  return [...parts, form, rules.map((rule) => `- ${rule}`).join('\n')].filter(Boolean).join('\n\n');
}

export function inventoryParts(inventory: Inventory | null | undefined): string[] {
  const shown = (text = ''): string => clipped(maskSecrets(text).text, LONGEST_INVENTORY);
  const parts = [
    tagged('capabilities.md', shown(inventory?.capabilities)),
    tagged('environment.md', shown(inventory?.environment)),
  ];
  return parts.some(Boolean) ? ['The agent has only these tools and surroundings. Plan within them.', ...parts] : [];
}

const SIZES: Record<Depth, string> = {
  light: 'Use two or three steps.',
  standard: 'Use as few steps as the task allows.',
  deep: 'A mistake is costly here. Put a check or a backup before each step that cannot be undone.',
};

export function generalPrompt(material: readonly string[], depth: Depth): string {
  return promptOf(
    ['Write a plan for this task. Do not carry it out.', ...material],
    `{"title": "", "goal": "", "done_when": "", "assumptions": [], "steps": [${STEP_EXAMPLE}], "flags": []}`,
    [
      '"goal" says concretely what is wanted, and "done_when" how anyone can tell that it is reached.',
      '"assumptions" are what you take for granted and nobody has confirmed.',
      `A step is about one tool call on one named thing. ${SIZES[depth]}`,
      '"depends_on" has the ids of the steps whose results it needs. Steps that need nothing of each other run side by side.',
      '"risk" is the likeliest way for the step to fail, or "".',
      '"irreversible" is true where the step sends, publishes, pays or deletes.',
      '"flags" name missing tools, limits of the environment, and questions for the user.',
    ],
  );
}

export function codingPrompt(material: readonly string[]): string {
  return promptOf(
    ['Plan the code for this task. Write no code yet.', ...material],
    '{"sub_problems": [{"title": "", "description": "", "depends_on": []}], "apis": [{"name": "", "version_requirement": "", "purpose": ""}], "risks": [{"risk": "", "mitigation": "", "severity": "medium"}], "files_affected": [{"path": "", "change_type": "modify"}], "order": [], "estimated_loc": 0}',
    [
      'Give between 2 and 6 sub-problems, and prefer few. "depends_on" repeats the exact titles of others.',
      '"order" has every title once, each after the titles that it depends on.',
      'Name each API that the code will call, with the oldest version that has it, or "none". Avoid deprecated ones.',
      'Name two risks or more that are particular to this task. "severity" is high, medium or low.',
      'Name every file that will be touched, by relative path. "change_type" is create, modify or delete.',
      '"estimated_loc" is your honest guess of the lines of code, as a whole number.',
    ],
  );
}
