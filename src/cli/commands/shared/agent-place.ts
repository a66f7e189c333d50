import { homedir } from 'node:os';
import { Argument } from 'commander';
import { AGENTS } from '../../../agents/run-hook.ts';
import type { Place } from '../../../agents/settings/setup.ts';
import { projectRoot } from '../../io/project.ts';
import { mainScript } from '../../local-server/main-script.ts';

export function placeOf(scope: 'project' | 'user'): Place {
  const planhold = [process.execPath, mainScript()] as const;
  return { project: scope === 'project' ? projectRoot() : undefined, home: homedir(), env: process.env, planhold };
}

export function agentArgument(byDefault: string): Argument {
  return new Argument('[agent]', `with none, ${byDefault}`).choices(AGENTS);
}
