// A real OpenClaw gateway in an empty home, with no chat channel, whose one model is the scripted one.
import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from 'playwright/test';

const OFF = { enabled: false };
/** Each keeps it from calling out, or from finding others on the network. */
const QUIET = [
  'DO_NOT_TRACK',
  'OPENCLAW_NO_AUTO_UPDATE',
  'OPENCLAW_DISABLE_BONJOUR',
  'OPENCLAW_SKIP_CHANNELS',
  'OPENCLAW_NO_RESPAWN',
  'OPENCLAW_OFFLINE',
];

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

export class Gateway {
  readonly home: string;
  readonly work: string;
  readonly env: NodeJS.ProcessEnv;
  output = '';
  private readonly command: string[];
  private child: ChildProcess | undefined;

  constructor(command: string[], folder: string, settings: NodeJS.ProcessEnv) {
    this.command = command;
    this.home = join(folder, 'a user');
    this.work = join(this.home, 'work');
    const [bin, temporary] = [join(this.home, 'bin'), join(this.home, 'tmp')];
    for (const path of [this.work, bin, temporary, join(this.home, '.openclaw')]) mkdirSync(path, { recursive: true });
    symlinkSync(command[1]!, join(bin, 'openclaw'));
    this.env = {
      HOME: this.home,
      TMPDIR: temporary,
      PATH: [bin, dirname(command[0]!), process.env.PATH].join(delimiter),
      OPENCLAW_EXEC_SHELL_SNAPSHOT: '0',
      ...Object.fromEntries(QUIET.map((name) => [name, '1'])),
      ...settings,
    };
  }

  async configure(modelUrl: string): Promise<void> {
    const models = [{ id: 'scripted', name: 'Scripted', contextWindow: 200_000, maxTokens: 4000 }];
    const mock = { baseUrl: `${modelUrl}/v1`, apiKey: 'dummy', api: 'openai-completions', models };
    const defaults = {
      model: { primary: 'mock/scripted' },
      workspace: this.work,
      skipBootstrap: true,
      heartbeat: { every: '0m' },
    };
    const auth = { mode: 'token', token: 'dummy-gateway-token' };
    const config = {
      update: { checkOnStart: false },
      telemetry: OFF,
      cron: OFF,
      browser: OFF,
      discovery: { mdns: { mode: 'off' } },
      logging: { file: join(this.home, 'openclaw.log') },
      gateway: { mode: 'local', bind: 'loopback', port: await freePort(), auth, controlUi: OFF },
      models: { mode: 'replace', catalogRefresh: OFF, providers: { mock } },
      agents: { defaults },
      tools: { deny: ['group:web'] },
      plugins: {
        allow: ['planhold'],
        slots: { memory: 'none' },
        entries: { planhold: { config: { waitSeconds: 1 } } },
      },
    };
    writeFileSync(join(this.home, '.openclaw', 'openclaw.json'), JSON.stringify(config, null, 2));
  }

  async start(): Promise<void> {
    const [node, main] = this.command as [string, string];
    const from = this.output.length;
    this.child = spawn(node, [main, 'gateway', 'run'], {
      cwd: this.work,
      env: this.env,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.child.stdout, this.child.stderr]) stream?.on('data', (text) => (this.output += text));
    await expect
      .poll(() => this.output.slice(from), { timeout: 120_000, intervals: [200] })
      .toContain('[gateway] ready');
  }

  async stop(): Promise<void> {
    const { child } = this;
    if (!child || child.exitCode !== null || child.signalCode !== null) return;
    const timer = setTimeout(() => child.kill('SIGKILL'), 20_000);
    child.kill();
    await once(child, 'exit');
    clearTimeout(timer);
  }

  /** One turn, as its user. */
  async say(session: string, message: string): Promise<void> {
    const [node, main] = this.command as [string, string];
    const args = [main, 'agent', '--session-key', `agent:main:${session}`, '--message', message, '--json'];
    await promisify(execFile)(node, args, { cwd: this.work, env: this.env });
  }
}
