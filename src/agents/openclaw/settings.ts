export interface Settings {
  url?: string;
  token?: string;
  project?: string;
  /** How long a held call waits before it is blocked. */
  waitSeconds: number;
}

/** Kept short: OpenClaw ends a run that seems stalled, and a waiting turn delays the user's next message. */
export const MAX_HELD_CALL_SECONDS = 120;
const WAIT_SECONDS = 20;
const NAMES = ['url', 'token', 'project', 'waitSeconds'];

/** Validated here, not by OpenClaw: it skips a plugin whose settings fail its schema, and then nothing is held. */
export function readSettings(config: Record<string, unknown> = {}): Settings {
  const wrong = (name: string, what: string): Error =>
    new Error(`plugins.entries.planhold.config.${name} in openclaw.json ${what}.`);
  const unknown = Object.keys(config).find((name) => !NAMES.includes(name));
  if (unknown) throw wrong(unknown, `is not one of ${NAMES.join(', ')}`);
  const [url, token, project] = ['url', 'token', 'project'].map((name) => {
    const value = config[name];
    if (value === undefined || (typeof value === 'string' && value.trim())) return value?.trim();
    throw wrong(name, 'must be text');
  });
  if (url && !(/^https?:\/\//.test(url) && URL.canParse(url))) throw wrong('url', 'must be an http or https address');
  if (token && !url) throw wrong('token', 'needs a url beside it');
  const { waitSeconds = WAIT_SECONDS } = config;
  if (typeof waitSeconds !== 'number' || !(waitSeconds >= 0 && waitSeconds <= MAX_HELD_CALL_SECONDS))
    throw wrong('waitSeconds', `must be a number from 0 to ${MAX_HELD_CALL_SECONDS}`);
  return { url, token, project, waitSeconds };
}
