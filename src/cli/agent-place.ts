import { homedir } from 'node:os';
import { fileURLToPath } from 'node:url';
import { Argument } from 'commander';
import type { Place } from '../agents/connect/setups.ts';
import { AGENTS } from '../agents/hooks/run-hook.ts';
import { projectRoot } from './project.ts';

export function placeOf(scope: 'project' | 'user'): Place {
  const planhold = [process.execPath, fileURLToPath(new URL('./main.js', import.meta.url))] as const;
  return { project: scope === 'project' ? projectRoot() : undefined, home: homedir(), env: process.env, planhold };
}

export function agentArgument(byDefault: string): Argument {
  return new Argument('[agent]', `with none, ${byDefault}`).choices(AGENTS);
}
