import { Problem } from '../plan/model/problem.ts';

export interface ModelSettings {
  provider: 'openai' | 'anthropic';
  /** The base URL. */
  endpoint: string;
  /** Left out, it is the first model that the endpoint lists. */
  model?: string;
  fallbackModel?: string;
  key?: string;
  /** For each request; 120 unless given. */
  timeoutSeconds?: number;
}

const ANTHROPIC = 'https://api.anthropic.com';

const HOW_TO_SET =
  'No model is set. Set PLANHOLD_LLM_ENDPOINT to the base URL of an OpenAI-compatible API (for Ollama, ' +
  `http://127.0.0.1:11434/v1) or to ${ANTHROPIC}, with PLANHOLD_LLM_MODEL and, if it needs one, PLANHOLD_LLM_KEY.`;

type Environment = Record<string, string | undefined>;

/** Undefined where none is set. A setting that cannot be right throws, and is never quoted: it may hold a key. */
export function findModelSettings(environment: Environment = process.env): ModelSettings | undefined {
  const read = (name: string): string | undefined => environment[name]?.trim() || undefined;
  const key = read('PLANHOLD_LLM_KEY');
  const named = read('PLANHOLD_LLM_PROVIDER')?.toLowerCase();
  if (named !== undefined && named !== 'openai' && named !== 'anthropic') {
    throw new Problem('no_model', 'PLANHOLD_LLM_PROVIDER must be openai or anthropic.');
  }
  const implied = named === 'anthropic' || (!named && key?.startsWith('sk-ant-')) ? ANTHROPIC : undefined;
  const endpoint = read('PLANHOLD_LLM_ENDPOINT') ?? read('OPENCLAW_LLM_ENDPOINT') ?? implied;
  if (!endpoint) return undefined;
  const url = /^https?:\/\//i.test(endpoint) && URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || url.username || url.password) {
    const detail = "The model's endpoint must be an http or https address with no password in it.";
    throw new Problem('no_model', `${detail} A key goes in PLANHOLD_LLM_KEY.`);
  }
  const timeoutSeconds = Number(read('PLANHOLD_LLM_TIMEOUT') ?? 120);
  if (!(timeoutSeconds > 0 && timeoutSeconds <= 86_400)) {
    throw new Problem('no_model', 'PLANHOLD_LLM_TIMEOUT must be a number of seconds, up to a day.');
  }
  const provider = named ?? (url.origin === ANTHROPIC ? 'anthropic' : 'openai');
  const [model, fallbackModel] = [read('PLANHOLD_LLM_MODEL'), read('PLANHOLD_LLM_FALLBACK_MODEL')];
  return { provider, endpoint, model, fallbackModel, key, timeoutSeconds };
}

/** Throws, saying how to set one, where there is none. */
export function modelSettings(environment?: Environment): ModelSettings {
  const settings = findModelSettings(environment);
  if (!settings) throw new Problem('no_model', HOW_TO_SET);
  return settings;
}
