// Reads a plan file, and finds its key and the inventory files near it.
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { foldersUpFrom, projectRoot } from '../../agents/hook/project.ts';
import { fileTooLarge, LIMITS } from '../../plan/model/limits.ts';
import type { Inventory } from '../../plan/model/parsed-plan.ts';
import { Problem } from '../../plan/model/problem.ts';

export interface PlanFileOptions {
  strict?: boolean;
  capabilities?: string;
  environment?: string;
}

export interface OriginOptions {
  key?: string;
  project?: string;
  agent?: string;
}

const INVENTORY_FILES = {
  capabilities: join('skills', 'self-model', 'capabilities.md'),
  environment: join('skills', 'env-model', 'environment.md'),
} as const;

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'you may not read it',
};

export function withPlanFile(command: Command): Command {
  return withInventory(command)
    .argument('<file>', 'the plan, in any format, or - for standard input')
    .option('--strict', 'refuse a plan that breaks the rules of its format, and remark on its style');
}

export function withInventory(command: Command): Command {
  return command
    .option('--capabilities <file>', `what the agent can do (default: ${INVENTORY_FILES.capabilities})`)
    .option('--environment <file>', `where the agent runs (default: ${INVENTORY_FILES.environment})`);
}

export function withOrigin(command: Command): Command {
  return command
    .option('--key <key>', 'your own name for the plan; sending it again under that name revises it')
    .option('--project <name>', "the plan's project (default: the repository's name)")
    .option('--agent <name>', 'who submits it, as the inbox shows');
}

export function cannotRead(file: string, error: unknown): Problem {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new Problem('unreadable_file', `Cannot read ${file}: ${CAUSES[code] ?? message}.`);
}

export async function readBytes(file: string, mostBytes: number = LIMITS.fileBytes): Promise<Uint8Array> {
  if (file === '-') return Buffer.concat(await process.stdin.toArray());
  try {
    if (statSync(file).size > mostBytes) throw fileTooLarge();
    return readFileSync(file);
  } catch (error) {
    throw error instanceof Problem ? error : cannotRead(file, error);
  }
}

/** Two checkouts of one repository must never share a plan, so the key holds the machine and the whole path. */
export function keyOfFile(file: string, machine: string): string {
  return `${machine}:${realpathSync(file)}`.replace(/\p{Cc}/gu, ' ').slice(-500);
}

/** Reads the files that the options name, else the nearest default ones above the working folder or the plan. */
export async function findInventory(file: string, options: PlanFileOptions): Promise<Inventory | undefined> {
  const folders = [...foldersUpFrom('.'), ...foldersUpFrom(dirname(file))];
  const inventory: Inventory = {};
  for (const part of ['capabilities', 'environment'] as const) {
    const path = options[part] ?? folders.map((folder) => join(folder, INVENTORY_FILES[part])).find(existsSync);
    if (path === undefined) continue;
    const { decodePlanFile } = await import('../../formats/decode.ts');
    const bytes = await readBytes(path);
    if (Buffer.from(bytes).toString().trim()) inventory[part] = decodePlanFile(bytes);
  }
  return Object.keys(inventory).length > 0 ? inventory : undefined;
}

/** The inventory files, and what the project around the working folder has of the plan's files and commands. */
export async function inventoryFor(
  file: string,
  bytes: Uint8Array,
  options: PlanFileOptions,
): Promise<Inventory | undefined> {
  const { gatherFacts } = await import('../../agents/hook/project-facts.ts');
  const inventory = await findInventory(file, options);
  const facts = bytes.length > LIMITS.fileBytes ? undefined : await gatherFacts(bytes, projectRoot(), process.cwd());
  return facts ? { ...inventory, facts } : inventory;
}
