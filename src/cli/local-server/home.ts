// The user's Planhold folder: how clients on this machine find the server, and the agent's token.
import { linkSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, hostname } from 'node:os';
import { join, resolve } from 'node:path';

/** The last server that was started. The record outlives it, so that the next one reuses its port and store. */
export interface ServerRecord {
  url: string;
  publicUrl?: string;
  host: string;
  port: number;
  data: string;
  database?: string;
  storeId: string;
  pid: number;
}

export function homePath(name: string): string {
  return join(resolve(process.env.PLANHOLD_HOME || join(homedir(), '.planhold')), name);
}

export function makeHome(): void {
  mkdirSync(homePath(''), { recursive: true, mode: 0o700 });
}

export function readHomeFile(name: string): string | undefined {
  try {
    return readFileSync(homePath(name), 'utf8').trim();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw error;
  }
}

function writeTemp(name: string, text: string): string {
  makeHome();
  const temp = homePath(`${name}.${process.pid}.tmp`);
  writeFileSync(temp, `${text}\n`, { mode: 0o600 });
  return temp;
}

/** Creates the file atomically unless it exists. If several processes race, only one gets true. */
export function createHomeFile(name: string, text: string): boolean {
  const temp = writeTemp(name, text);
  try {
    linkSync(temp, homePath(name));
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(temp);
  }
}

/** The host name as it first was. macOS changes it with the network, and plans' keys must not follow. */
export function machineName(): string {
  createHomeFile('machine-name', hostname());
  return readHomeFile('machine-name') || hostname();
}

export function readServerRecord(): ServerRecord | undefined {
  try {
    const record = JSON.parse(readHomeFile('server.json') ?? '');
    return typeof record.url === 'string' && typeof record.data === 'string' ? record : undefined;
  } catch {
    return undefined;
  }
}

export function writeServerRecord(record: ServerRecord): void {
  renameSync(writeTemp('server.json', JSON.stringify(record, null, 2)), homePath('server.json'));
}

export const AGENT_TOKEN_FILE = 'agent-token';
export const DEFAULT_PORT = 4820;
