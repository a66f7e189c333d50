import type { Plan } from '../../plan/model/schema.ts';
import { writeDecompose } from './write-decompose.ts';
import { writeMarkdown } from './write-markdown.ts';
import { writeMermaid } from './write-mermaid.ts';

export const WRITE_FORMATS = ['markdown', 'json', 'decompose-json', 'mermaid'] as const;
export type WriteFormat = (typeof WRITE_FORMATS)[number];

const WRITERS: Record<WriteFormat, (plan: Plan) => string> = {
  markdown: writeMarkdown,
  json: (plan) => `${JSON.stringify(plan, null, 2)}\n`,
  'decompose-json': writeDecompose,
  mermaid: writeMermaid,
};

export function writePlan(plan: Plan, format: WriteFormat): string {
  return WRITERS[format](plan);
}
