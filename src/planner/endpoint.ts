// Gets one answer from a model: retries a busy endpoint, drops unsupported options, and gives each failure a code.
import { setTimeout as sleep } from 'node:timers/promises';
import { retryAfterMs } from '../network/retry-after.ts';
import { PlanningError, type PlanningOptions } from '../plan/api/planning.ts';
import { MASK, maskSecrets } from '../plan/text/secrets.ts';
import { clipped, sentence } from '../plan/text/wording.ts';
import type { ModelAnswer, ModelRequest, Provider } from './providers.ts';
import type { ModelSettings } from './settings.ts';

const MOST_TRIES = 3;
const LONGEST_PAUSE_SECONDS = 30;
/** Local servers take any word for a key, and masking "none" or "ollama" would spoil the answer. */
const SHORTEST_SECRET = 9;

interface HttpFailure {
  status?: number;
  headers?: Headers;
  message?: string;
  cause?: { cause?: { code?: string; message?: string } };
}

/** The next change to try after a 400 response, or `undefined` if none is left. */
function simplifiedRequest(request: ModelRequest, complaint: string): Partial<ModelRequest> | undefined {
  if (!request.usesNewTokenLimit && complaint.includes('max_completion_tokens')) return { usesNewTokenLimit: true };
  if (request.temperature !== undefined && complaint.includes('temperature')) return { temperature: undefined };
  return request.schema ? { schema: undefined } : undefined;
}

export class ModelEndpoint {
  private readonly provider: Provider;
  private readonly settings: ModelSettings;
  private readonly options: PlanningOptions;
  private readonly overrides = new Map<string, Partial<ModelRequest>>();

  constructor(provider: Provider, settings: ModelSettings, options: PlanningOptions) {
    this.provider = provider;
    this.settings = settings;
    this.options = options;
  }

  /** A server that holds one model often lists none, and takes any name. */
  async mainModel(): Promise<string> {
    if (this.settings.model) return this.settings.model;
    return (await this.timed((signal) => this.provider.firstModel(signal)).catch(() => undefined)) ?? 'default';
  }

  async ask(wanted: ModelRequest): Promise<ModelAnswer> {
    const { signal, onProgress } = this.options;
    for (let tries = 1; ; ) {
      const request = { ...wanted, ...this.overrides.get(wanted.model) };
      try {
        const answer = await this.timed((limit) => this.provider.ask(request, limit));
        return { ...answer, text: this.withoutKey(answer.text) };
      } catch (error) {
        signal?.throwIfAborted();
        if (error instanceof PlanningError) throw error;
        const { status = 0, headers, message = '' } = error as HttpFailure;
        const isAboutRequest = status === 400 || status === 422 || /response_format|json_schema/.test(message);
        const override = isAboutRequest ? simplifiedRequest(request, message) : undefined;
        if (override) {
          if ('schema' in override) onProgress?.('The endpoint refused the schema. Asking without it.');
          this.overrides.set(wanted.model, { ...this.overrides.get(wanted.model), ...override });
          continue;
        }
        const failure = this.named(error as HttpFailure);
        if ((status !== 429 && status < 500) || tries === MOST_TRIES) throw failure;
        const seconds = Math.min(Math.ceil((retryAfterMs(headers) ?? tries * 1000) / 1000), LONGEST_PAUSE_SECONDS);
        onProgress?.(`${failure.message} Trying again in ${seconds} s.`);
        await sleep(seconds * 1000, undefined, { signal });
        tries += 1;
      }
    }
  }

  private async timed<Answer>(call: (signal: AbortSignal) => Promise<Answer>): Promise<Answer> {
    const { timeoutSeconds = 120 } = this.settings;
    const { signal } = this.options;
    const timeout = AbortSignal.timeout(Math.ceil(timeoutSeconds * 1000));
    try {
      return await call(signal ? AbortSignal.any([signal, timeout]) : timeout);
    } catch (error) {
      if (!timeout.aborted) throw error;
      const detail = `The model timed out after ${timeoutSeconds} s. PLANHOLD_LLM_TIMEOUT allows it longer.`;
      throw new PlanningError('model_timeout', detail);
    }
  }

  private withoutKey(text: string): string {
    const { key = '' } = this.settings;
    return key.length >= SHORTEST_SECRET ? text.replaceAll(key, MASK) : text;
  }

  /** The library's own error is not kept as the cause: it holds the endpoint's words unmasked. */
  private named({ status, message = '', cause }: HttpFailure): PlanningError {
    const words = cause?.cause?.code ?? cause?.cause?.message ?? message.replace(/^\d{3} /, '');
    const said = sentence(clipped(maskSecrets(this.withoutKey(words)).text.replace(/\s+/g, ' '), 300));
    if (!status) {
      const { host } = new URL(this.settings.endpoint);
      return new PlanningError('model_unreachable', `No answer from the model at ${host}: ${said}`);
    }
    if (status === 429) return new PlanningError('model_rate_limited', `The model is rate limited (429): ${said}`);
    if (status >= 500) return new PlanningError('model_unavailable', `The model's server failed (${status}): ${said}`);
    // A refusal of a key often quotes a part of it.
    const why = status === 401 ? 'Check PLANHOLD_LLM_KEY.' : said;
    const hint = status === 404 ? ' Check PLANHOLD_LLM_ENDPOINT and PLANHOLD_LLM_MODEL.' : '';
    return new PlanningError('model_refused', `The model's server refused the request (${status}). ${why}${hint}`);
  }
}
