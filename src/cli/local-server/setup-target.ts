import { homedir } from 'node:os';
import { Argument } from 'commander';
import { projectRoot } from '../../agents/hook/project.ts';
import { AGENTS } from '../../agents/run-hook.ts';
import type { SetupTarget } from '../../agents/settings/setup.ts';
import { DEFAULT_PORT, readServerRecord } from './home.ts';
import { mainScript } from './main-script.ts';

/** An upgrade removes /opt/homebrew/Cellar/node/22.1.0/, and keeps the link /opt/homebrew/opt/node/. */
const HOMEBREW_VERSION = /\/Cellar\/([^/]+)\/[^/]+\//;

export function setupTargetFor(scope: 'project' | 'user'): SetupTarget {
  const planhold = [process.execPath.replace(HOMEBREW_VERSION, '/opt/$1/'), mainScript()] as const;
  const record = readServerRecord();
  const inbox = process.env.PLANHOLD_URL || (record?.publicUrl ?? record?.url) || `http://127.0.0.1:${DEFAULT_PORT}`;
  return {
    project: scope === 'project' ? projectRoot() : undefined,
    home: homedir(),
    env: process.env,
    planhold,
    inbox,
  };
}

export function agentArgument(byDefault: string): Argument {
  return new Argument('[agent]', `with none, ${byDefault}`).choices(AGENTS);
}
