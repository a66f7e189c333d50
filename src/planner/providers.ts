// One request to each kind of API, through its maker's library. Each library loads on first use.
import type { ModelSettings } from './settings.ts';

export interface ChatMessage {
  role: 'user' | 'assistant';
  content: string;
}

export interface ModelRequest {
  model: string;
  system: string;
  turns: ChatMessage[];
  maxTokens: number;
  temperature?: number;
  schema?: Record<string, unknown>;
  /** OpenAI's reasoning models refuse `max_tokens`, and many other servers know nothing else. */
  usesNewTokenLimit?: boolean;
}

export interface ModelAnswer {
  text: string;
  isCutOff: boolean;
}

export interface Provider {
  ask(request: ModelRequest, signal: AbortSignal): Promise<ModelAnswer>;
  firstModel(signal: AbortSignal): Promise<string | undefined>;
}

// The caller handles retries and timeouts, so that it can report them. A redirect could leak the key.
const CLIENT_OPTIONS = {
  maxRetries: 0,
  timeout: 2 ** 31 - 1,
  logLevel: 'off',
  fetch: async (...request: Parameters<typeof fetch>) =>
    (await import('../network/outside-fetch.ts')).outsideFetch(...request),
  fetchOptions: { redirect: 'error' },
} as const;

/** The libraries would send the headers in this variable, often a gateway's key, to any endpoint. Null removes one. */
function withoutHeadersOf(variable: string): Record<string, null> {
  const names = (process.env[variable] ?? '')
    .split('\n')
    .flatMap((line) => (line.includes(':') ? line.split(':', 1) : []));
  return Object.fromEntries(names.map((name) => [name.trim(), null]));
}

function baseOf(endpoint: string): string {
  return endpoint.replace(/\/+$/, '').replace(/\/(?:chat\/completions|messages)$/, '');
}

async function openAi({ endpoint, key }: ModelSettings): Promise<Provider> {
  const { default: OpenAI } = await import('openai');
  const base = baseOf(endpoint);
  // Every credential is stated, or the library would send this machine's OPENAI_API_KEY to any endpoint.
  const client = new OpenAI({
    ...CLIENT_OPTIONS,
    baseURL: new URL(base).pathname === '/' ? `${base}/v1` : base,
    apiKey: key ?? 'none',
    adminAPIKey: null,
    organization: null,
    project: null,
    defaultHeaders: { ...withoutHeadersOf('OPENAI_CUSTOM_HEADERS'), authorization: `Bearer ${key ?? 'none'}` },
  });
  return {
    firstModel: async (signal) => (await client.models.list({ signal })).data[0]?.id,
    async ask({ model, system, turns, maxTokens, temperature, schema, usesNewTokenLimit }, signal) {
      const answer = await client.chat.completions.create(
        {
          model,
          messages: [{ role: 'system', content: system }, ...turns],
          temperature,
          ...(usesNewTokenLimit ? { max_completion_tokens: maxTokens } : { max_tokens: maxTokens }),
          ...(schema && {
            response_format: { type: 'json_schema', json_schema: { name: 'plan', strict: true, schema } },
          }),
        },
        { signal },
      );
      const choice = answer.choices?.[0];
      // A router may report its provider's failure in a 200.
      const { error } = { ...choice, ...answer } as { error?: { code?: number } };
      if (error) throw OpenAI.APIError.generate(Number(error.code) || 502, { error }, undefined, new Headers());
      const content: string | { type: string; text?: string }[] =
        choice?.message?.content ?? choice?.message?.refusal ?? '';
      const text = Array.isArray(content)
        ? content.map((part) => (part.type === 'text' ? part.text : '')).join('')
        : content;
      return { text: String(text), isCutOff: choice?.finish_reason === 'length' };
    },
  };
}

async function anthropic({ endpoint, key }: ModelSettings): Promise<Provider> {
  const { default: Anthropic } = await import('@anthropic-ai/sdk');
  const baseURL = baseOf(endpoint).replace(/\/v1$/, '');
  const client = new Anthropic({
    ...CLIENT_OPTIONS,
    baseURL,
    apiKey: key ?? 'none',
    authToken: null,
    defaultHeaders: { ...withoutHeadersOf('ANTHROPIC_CUSTOM_HEADERS'), 'x-api-key': key ?? 'none' },
  });
  return {
    firstModel: async (signal) => (await client.models.list({}, { signal })).data[0]?.id,
    async ask({ model, system, turns, maxTokens, temperature, schema }, signal) {
      const { content = [], stop_reason: stopReason } = await client.messages.create(
        {
          model,
          system,
          messages: turns,
          max_tokens: maxTokens,
          ...(temperature !== undefined && { temperature }),
          ...(schema && { output_config: { format: { type: 'json_schema', schema } } }),
        },
        { signal },
      );
      const text = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
      return { text, isCutOff: stopReason === 'max_tokens' || stopReason === 'model_context_window_exceeded' };
    },
  };
}

export function connectProvider(settings: ModelSettings): Promise<Provider> {
  return settings.provider === 'anthropic' ? anthropic(settings) : openAi(settings);
}
