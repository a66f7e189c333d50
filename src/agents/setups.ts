// Every agent that `planhold connect` can set up.
import { setup as claude } from './claude/setup.ts';
import { setup as codex } from './codex/setup.ts';
import { setup as cursor } from './cursor/setup.ts';
import { setup as gemini } from './gemini/setup.ts';
import { setup as openclaw } from './openclaw/setup.ts';
import { setup as opencode } from './opencode/setup.ts';
import type { HookedAgent } from './run-hook.ts';
import type { HookSetup, Setup } from './settings/setup.ts';

export const SETUPS: Record<HookedAgent, HookSetup> & { openclaw: Setup } = {
  openclaw,
  claude,
  codex,
  gemini,
  opencode,
  cursor,
};
