// The built product in a home of its own: its server on a free port, and its command line as the agent.
import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { PlanholdClient } from '../../src/client/index.ts';
import type { Role } from '../../src/plan/model/schema.ts';
import { openStore } from '../../src/store/store.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));

export function example(name: string): string {
  return readFileSync(join(ROOT, 'examples', name), 'utf8');
}

export class Command {
  stdout = '';
  stderr = '';
  readonly child: ChildProcess;
  readonly exit: Promise<number | null>;

  constructor(args: string[], cwd: string, env: NodeJS.ProcessEnv) {
    this.child = spawn(process.execPath, [join(ROOT, 'dist/cli/main.js'), ...args], { cwd, env, stdio: 'pipe' });
    this.child.stdout?.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr?.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.exit = new Promise((resolve) => this.child.on('close', resolve));
  }

  get isRunning(): boolean {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Waits until the command has printed this, on either stream. */
  printed(pattern: RegExp): Promise<string> {
    return new Promise((resolve, reject) => {
      const look = (): void => {
        const match = pattern.exec(`${this.stdout}\0${this.stderr}`);
        if (match) resolve(match[0]);
      };
      this.child.stdout?.on('data', look);
      this.child.stderr?.on('data', look);
      look();
      this.exit.then(() => reject(new Error(`It ended without printing ${pattern}:\n${this.stdout}${this.stderr}`)));
    });
  }

  async kill(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exit;
  }
}

export class Planhold {
  readonly home = mkdtempSync(join(tmpdir(), 'planhold-e2e-'));
  readonly agentToken = `agent-${randomUUID()}`;
  readonly reviewerToken = `reviewer-${randomUUID()}`;
  readonly adminToken = `admin-${randomUUID()}`;
  url = '';
  server: Command | undefined;
  private readonly commands: Command[] = [];

  get agent(): PlanholdClient {
    return new PlanholdClient({ url: this.url, token: this.agentToken, retryMs: 5000 });
  }

  get reviewer(): PlanholdClient {
    return new PlanholdClient({ url: this.url, token: this.reviewerToken, retryMs: 5000 });
  }

  /** Started again, it has the same port and data. */
  async start(options: string[] = [], settings: NodeJS.ProcessEnv = {}): Promise<void> {
    const port = this.url ? new URL(this.url).port : '0';
    this.server = this.command(
      ['serve', '--port', port, '--data', join(this.home, 'data'), '--no-open', '--json', ...options],
      {
        PLANHOLD_AGENT_TOKEN: this.agentToken,
        PLANHOLD_REVIEWER_TOKEN: this.reviewerToken,
        PLANHOLD_ADMIN_TOKEN: this.adminToken,
        ...settings,
      },
    );
    this.url = JSON.parse(await this.server.printed(/^\{.*\}(?=\r?\n)/)).url.replace(/\/$/, '');
  }

  async kill(): Promise<void> {
    await this.server?.kill();
  }

  /** Starts a command as the agent, and leaves it running. */
  spawn(...args: string[]): Command {
    return this.command(args, { PLANHOLD_URL: this.url, PLANHOLD_TOKEN: this.agentToken });
  }

  /** Runs a command that must go ahead, and gives its output. */
  async run(...args: string[]): Promise<string> {
    const command = this.spawn(...args);
    const status = await command.exit;
    if (status !== 0) throw new Error(`planhold ${args.join(' ')} gave ${status}:\n${command.stdout}${command.stderr}`);
    return command.stdout;
  }

  /** A one-time link, issued as `planhold login` does, which would print it only on a terminal. */
  async signInLink(role: Role): Promise<string> {
    const store = await openStore({ data: join(this.home, 'data') });
    try {
      const code = await store.credentials.issue('code', { actor: { id: role, name: role, role }, issuer: null });
      return `${this.url}/sign-in#code=${code}`;
    } finally {
      await store.close();
    }
  }

  writeFile(name: string, content: string | Uint8Array): string {
    const path = join(this.home, name);
    writeFileSync(path, content);
    return path;
  }

  async dispose(): Promise<void> {
    await Promise.all(this.commands.map((command) => command.kill()));
    rmSync(this.home, { recursive: true, force: true, maxRetries: 3 });
  }

  /** Starts a command with no settings but the home, as on a person's own machine. */
  command(args: string[], settings: NodeJS.ProcessEnv = {}): Command {
    const inherited = Object.entries(process.env).filter(([name]) => !/^(PLANHOLD_|FORCE_COLOR)/.test(name));
    const env = { ...Object.fromEntries(inherited), PLANHOLD_HOME: this.home, BROWSER: 'none', ...settings };
    const command = new Command(args, this.home, env);
    this.commands.push(command);
    return command;
  }
}
