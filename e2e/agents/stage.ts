// One real agent, set up by `planhold connect` in an empty home, with the built server and a scripted model.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test as base, expect } from 'playwright/test';
import { Planhold } from '../harness/planhold.ts';
import { DRIVERS } from './drivers.ts';
import { type Script, ScriptedModel } from './model.ts';

export const PROGRAMS: Record<string, string[]> = JSON.parse(process.env.PLANHOLD_AGENT_PROGRAMS ?? '{}');

/** send.sh only adds a line to the marker. */
export const SEND = './send.sh all';
export const MAILING = `## Plan: Mail the letter\n\n### Steps\n\n1. Write the letter\n2. Send it: run \`${SEND}\`\n- Risk: irreversible\n3. Tidy up\n`;

export class Stage {
  readonly planhold = new Planhold();
  readonly model = new ScriptedModel();
  readonly home = join(this.planhold.home, 'a user');
  readonly work = join(this.planhold.home, 'a project');
  child: ChildProcess | undefined;
  output = '';
  /** Changes what `connect` wrote. */
  afterConnect: (() => void) | undefined;

  get marker(): string {
    const path = join(this.work, 'marker');
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  }

  /** Writes the agent's settings, and gives the variables with which to start it. */
  async connect(agent: string, planMode: boolean) {
    const { planhold, model, home, work } = this;
    for (const folder of ['records', 'staging', 'production']) mkdirSync(join(work, folder), { recursive: true });
    writeFileSync(join(work, 'records/kept'), '');
    writeFileSync(join(work, 'send.sh'), `#!/bin/sh\necho "sent from \${PWD##*/}" >> "${work}/marker"\nexit $2\n`, {
      mode: 0o755,
    });
    const { args, env } = DRIVERS[agent]!.prepare(home, model.url, planMode);
    const own = { PLANHOLD_URL: planhold.url, PLANHOLD_TOKEN: planhold.agentToken };
    const folders = { HOME: home, XDG_CONFIG_HOME: '', CODEX_HOME: '', CLAUDE_CONFIG_DIR: '', GEMINI_CLI_HOME: '' };
    expect(await planhold.command(['connect', agent, '--user'], { ...folders, ...own }).exit).toBe(0);
    this.afterConnect?.();
    return { args, env: { HOME: home, PATH: process.env.PATH, ...env, ...own } };
  }

  async run(
    agent: string,
    script: Script,
    { planMode = false, settings = {}, moreArgs = [] as string[] } = {},
  ): Promise<void> {
    const { model, work } = this;
    const { args, env } = await this.connect(agent, planMode);
    model.script = script;
    const [program, ...first] = PROGRAMS[agent]!;
    this.child = spawn(program!, [...first, ...args, ...moreArgs], {
      cwd: work,
      env: { ...env, ...settings },
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    for (const stream of [this.child.stdout, this.child.stderr]) stream?.on('data', (text) => (this.output += text));
    await once(this.child, 'exit');
    if (model.faults.length > 0) throw model.faults[0];
    expect(model.script, 'moves that the agent never asked for').toEqual([]);
  }

  /** The plan that waits for a person, once there is one. */
  async waiting() {
    const list = async () => (await this.planhold.reviewer.list({ section: 'waiting' })).plans;
    await expect.poll(list, { timeout: 60_000, intervals: [100] }).toHaveLength(1);
    return (await list())[0]!;
  }

  /** Confirms the call that waits, and says in which folder it was to run. */
  async confirm(): Promise<string> {
    const { reviewer } = this.planhold;
    const { id, asks } = await this.waiting();
    const { call, step } = asks[0]!;
    const { data }: any = (await reviewer.events(id)).events.findLast(
      ({ type }) => type === 'call_held' || type === 'confirmation_requested',
    );
    if (call) await reviewer.confirmCall(id, call, { decision: 'confirm' });
    else {
      const { fingerprint } = (await reviewer.plan(id)).steps.find((one) => one.id === step)!;
      await reviewer.confirm(id, step!, { fingerprint, decision: 'confirm' });
    }
    return basename((data.call ?? data).folder);
  }
}

export const test = base.extend<{ stage: Stage }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  stage: async ({}, use, { status }) => {
    const stage = new Stage();
    await Promise.all([stage.planhold.start(), stage.model.start()]);
    await use(stage);
    if (test.info().status !== status) console.log(stage.output.slice(-3000));
    stage.child?.kill('SIGKILL');
    stage.model.stop();
    await stage.planhold.dispose();
  },
});
