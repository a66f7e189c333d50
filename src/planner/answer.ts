import { z } from 'zod';
import { parseScanned, scanJson } from '../formats/json/parse-loose.ts';
import { Problem } from '../plan/model/problem.ts';

/** The JSON object in a model's answer, whatever stands around it. Throws a `Problem` that the model can act on. */
export function readAnswer<Shape extends z.ZodType>(answer: string, shape: Shape): z.output<Shape> {
  const start = answer.search(/\{\s*["“'\w]/);
  if (start === -1) throw new Problem('unreadable_file', 'The answer holds no JSON object.');
  const parsed = shape.safeParse(parseScanned(answer, scanJson(answer, start)));
  if (!parsed.success) throw new Problem('unreadable_file', z.prettifyError(parsed.error).replace(/\s+/g, ' '));
  return parsed.data;
}
