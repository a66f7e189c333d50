import { homedir } from 'node:os';
import { Argument } from 'commander';
import { projectRoot } from '../../../agents/hook/project.ts';
import { AGENTS } from '../../../agents/run-hook.ts';
import type { SetupTarget } from '../../../agents/settings/setup.ts';
import { mainScript } from '../../local-server/main-script.ts';

export function setupTargetFor(scope: 'project' | 'user'): SetupTarget {
  const planhold = [process.execPath, mainScript()] as const;
  return { project: scope === 'project' ? projectRoot() : undefined, home: homedir(), env: process.env, planhold };
}

export function agentArgument(byDefault: string): Argument {
  return new Argument('[agent]', `with none, ${byDefault}`).choices(AGENTS);
}
