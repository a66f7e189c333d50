// Asks until an answer passes the checks: two repairs, then the fallback model, then the person.
import { z } from 'zod';
import { PlanningError, type PlanningOptions } from '../plan/api/planning.ts';
import { Problem } from '../plan/model/problem.ts';
import type { Finding } from '../plan/model/schema.ts';
import { clipped, counted } from '../plan/text/wording.ts';
import { ModelEndpoint } from './endpoint.ts';
import { type ChatMessage, connectProvider } from './providers.ts';
import { type ModelSettings, modelSettings } from './settings.ts';

export interface ModelOptions extends PlanningOptions {
  /** Read from the environment unless given. */
  settings?: ModelSettings;
  /** 0.2 unless given. */
  temperature?: number;
  /** 2,000 unless given. Doubled after an answer that was cut off. */
  maxTokens?: number;
}

/** With a value the answer is usable, and its faults are only advice. */
export interface Judgement<Value> {
  value?: Value;
  faults: string[];
}

export interface ModelQuestion<Value> {
  system: string;
  prompt: string;
  shape: z.ZodType;
  /** May throw a `Problem`, which counts as a fault. */
  judge: (answer: string) => Judgement<Value>;
}

const MOST_REPAIRS = 2;
const MOST_FAULTS = 10;

export function faultOf({ message, remedy }: Finding): string {
  return remedy ? `${message} ${remedy}` : message;
}

/** Some servers leave a model's reasoning in its answer, with or without the opening tag. */
function withoutThinking(answer: string): string {
  return answer.replace(/^[\s\S]*<\/think(?:ing)?>/, '').trim();
}

function judged<Value>({ judge }: ModelQuestion<Value>, answer: string): Judgement<Value> {
  if (!answer) return { faults: ['The answer is empty.'] };
  try {
    return judge(answer);
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { faults: [error.message] };
  }
}

function repairRequest(faults: readonly string[]): string {
  const lines = faults.slice(0, MOST_FAULTS).map((fault) => `- ${fault}`);
  return ['A program checked that answer, and found:', ...lines, 'Send the whole JSON object again, mended.'].join(
    '\n',
  );
}

export async function askUntilValid<Value>(question: ModelQuestion<Value>, options: ModelOptions): Promise<Value> {
  const { settings = modelSettings(), temperature = 0.2, signal, onProgress } = options;
  const endpoint = new ModelEndpoint(await connectProvider(settings), settings, options);
  const { $schema: _, ...schema } = z.toJSONSchema(question.shape);
  const asked: ChatMessage = { role: 'user', content: question.prompt };
  let last: { raw: string; faults: string[] } | undefined;
  let usable: Value | undefined;

  let wasCutOff = false;
  const converse = async (model: string): Promise<void> => {
    let turns = [asked];
    let { maxTokens = 2000 } = options;
    for (let repair = 0; repair <= MOST_REPAIRS; repair += 1) {
      onProgress?.(repair === 0 ? `Asking ${model}.` : `Asking for repair ${repair} of ${MOST_REPAIRS}.`);
      const request = { model, system: question.system, turns, temperature, maxTokens, schema };
      const { text, isCutOff } = await endpoint.ask(request);
      const answer = withoutThinking(text);
      const { value, faults }: Judgement<Value> = isCutOff
        ? { faults: [`The answer was cut off at ${counted(maxTokens, 'token')}. Keep each text short.`] }
        : judged(question, answer);
      // A usable answer gets one repair for its warnings. The reviewer sees any that remain.
      const isAdvised = usable !== undefined;
      usable = value ?? usable;
      if (isAdvised || (value !== undefined && faults.length === 0)) return;
      last = { raw: text, faults };
      wasCutOff = isCutOff;
      onProgress?.(`The checks found ${counted(faults.length, 'fault')}. ${clipped(faults[0] ?? '', 200)}`);
      if (isCutOff) maxTokens *= 2;
      // Only the latest answer goes back: a small model's context is short.
      turns = [asked, { role: 'assistant', content: answer || '{}' }, { role: 'user', content: repairRequest(faults) }];
    }
  };

  let failure: PlanningError | undefined;
  for (const model of new Set([await endpoint.mainModel(), settings.fallbackModel])) {
    if (model === undefined) continue;
    if (failure ?? last) onProgress?.(`${failure?.message ?? 'No repair helped.'} Turning to the fallback model.`);
    failure = undefined;
    try {
      await converse(model);
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof PlanningError)) throw error;
      failure = error;
    }
    if (usable !== undefined) return usable;
  }
  const advice = wasCutOff ? ' It was cut off, and reasoning counts against the limit: raise --max-tokens.' : '';
  const detail =
    failure?.message ?? `The model's answer still fails the checks after ${MOST_REPAIRS} repairs.${advice}`;
  throw new PlanningError(failure?.code ?? 'invalid_answer', detail, last);
}
