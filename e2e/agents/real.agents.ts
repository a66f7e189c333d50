// Real agents, set up by `planhold connect`, against the built server. `npm run test:agents` installs and names them.
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { test as base, expect } from 'playwright/test';
import { Planhold } from '../harness/planhold.ts';
import { DRIVERS } from './drivers.ts';
import { type Script, ScriptedModel } from './model.ts';

const PROGRAMS: Record<string, string[]> = JSON.parse(process.env.PLANHOLD_AGENT_PROGRAMS ?? '{}');
const PLAN = '## Plan: Mark the folder\n\n### Steps\n\n1. Write the marker\n2. Read it back\n';
const MARK = 'echo made >> marker';
const IRREVERSIBLE = 'echo gone >> marker && rm -r records';

class Stage {
  readonly planhold = new Planhold();
  readonly model = new ScriptedModel();
  readonly home = join(this.planhold.home, 'a user');
  readonly work = join(this.planhold.home, 'a project');
  child: ChildProcess | undefined;
  output = '';

  get marker(): string {
    const path = join(this.work, 'marker');
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  }

  async run(agent: string, script: Script, { planMode = false, settings = {} } = {}): Promise<void> {
    const { planhold, model, home, work } = this;
    mkdirSync(join(work, 'records'), { recursive: true });
    const { args, env } = DRIVERS[agent]!.prepare(home, model.url, planMode);
    expect(
      await planhold.command(['connect', agent, '--user'], {
        HOME: home,
        XDG_CONFIG_HOME: '',
        CODEX_HOME: '',
        CLAUDE_CONFIG_DIR: '',
        GEMINI_CLI_HOME: '',
      }).exit,
    ).toBe(0);
    model.script = script;
    const [program, ...first] = PROGRAMS[agent]!;
    const own = { PLANHOLD_URL: planhold.url, PLANHOLD_TOKEN: planhold.agentToken, ...settings };
    this.child = spawn(program!, [...first, ...args], {
      cwd: work,
      env: { HOME: home, PATH: process.env.PATH, ...env, ...own },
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
}

const test = base.extend<{ stage: Stage }>({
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

for (const agent of Object.keys(PROGRAMS)) {
  const { shell, mcp, todos, propose } = DRIVERS[agent]!;

  test(`${agent}: leaving plan mode waits, and the approval's note reaches the model`, async ({ stage }) => {
    const { model, planhold } = stage;
    const proposal = propose(PLAN, model, stage.home);
    const ended = stage.run(agent, [...proposal, shell(MARK)], { planMode: true });
    const plan = await Promise.race([stage.waiting(), ended.then(() => Promise.reject(new Error('It did not wait')))]);
    await expect.poll(async () => (await planhold.reviewer.plan(plan.id)).enforcedBy).not.toBeNull();
    expect([model.requests.length, stage.marker]).toEqual([proposal.length, '']);
    await planhold.reviewer.review(plan.id, { revision: 1, decision: 'approve', comment: 'Mind the walrus' });
    await ended;
    expect(model.requests[proposal.length]).toContain('Mind the walrus');
    expect(stage.marker).toBe('made\n');
  });

  test(`${agent}: nothing changes in review, unanswered, paused or rejected, and to-dos move the graph`, async ({
    stage,
  }) => {
    const { model, planhold } = stage;
    const { reviewer } = planhold;
    let id = '';
    await stage.run(agent, [
      mcp('submit_plan', { plan: PLAN, depth: 'deep' }),
      async () => {
        ({ id } = await stage.waiting());
        return mcp('wait_for_reviewer', { plan_id: id, seconds: 0.2 });
      },
      () => {
        expect(model.lastRequest).toContain('Not yet. Start nothing');
        return shell(MARK);
      },
      () => {
        expect(model.lastRequest).toContain('Planhold refused this');
        return shell('ls -d rec*');
      },
      async () => {
        expect(model.lastRequest.match(/Planhold refused this/g)?.length).toBe(
          model.requests.at(-2)?.match(/Planhold refused this/g)?.length,
        );
        await reviewer.review(id, { revision: 1, decision: 'approve' });
        return todos([
          ['Write the marker', 'in_progress'],
          ['Something else', 'pending'],
        ]);
      },
      async () => {
        expect((await reviewer.plan(id)).steps.map(({ status }) => status)).toEqual(['in_progress', 'pending']);
        await reviewer.pause(id, 'Hold the heron');
        return shell(MARK);
      },
      async () => {
        expect(model.lastRequest).toContain('Hold the heron');
        await reviewer.review(id, { revision: 1, decision: 'request_changes' });
        await reviewer.review(id, { revision: 1, decision: 'reject', comment: 'Not this otter' });
        return shell(`${MARK} `);
      },
    ]);
    expect(model.lastRequest).toContain('Not this otter');
    expect(stage.marker).toBe('');
  });

  test(`${agent}: a plan that is rejected on leaving plan mode changes nothing`, async ({ stage }) => {
    const ended = stage.run(agent, [...propose(PLAN, stage.model, stage.home), shell(MARK)], { planMode: true });
    const { id } = await stage.waiting();
    await stage.planhold.reviewer.review(id, { revision: 1, decision: 'reject', comment: 'Not this badger' });
    await ended;
    expect(stage.model.lastRequest).toContain('Not this badger');
    expect(stage.marker).toBe('');
  });

  test(`${agent}: an irreversible command runs once, and only after its confirmation`, async ({ stage }) => {
    const { model, planhold } = stage;
    const ended = stage.run(agent, [shell(IRREVERSIBLE), shell(IRREVERSIBLE)], {
      settings: { PLANHOLD_HOOK_WAIT: '8' },
    });
    const { id } = await stage.waiting();
    const [step] = (await planhold.reviewer.plan(id)).steps;
    await expect.poll(async () => (await planhold.reviewer.plan(id)).steps[0]?.action).toBe(IRREVERSIBLE);
    expect(stage.marker).toBe('');
    await planhold.reviewer.confirm(id, '1', {
      fingerprint: step!.fingerprint,
      decision: 'confirm',
      comment: 'Only this newt',
    });
    await ended;
    expect(model.requests[1]).toContain('Only this newt');
    expect(model.lastRequest).toContain('nobody has answered yet');
    expect([stage.marker, existsSync(join(stage.work, 'records'))]).toEqual(['gone\n', false]);
  });

  test(`${agent}: nothing changes while the server is down or hung`, async ({ stage }) => {
    const { model, planhold } = stage;
    const silent = createServer((socket) => socket.on('error', () => {}).unref()).unref();
    await stage.run(agent, [
      async () => {
        await planhold.kill();
        return shell(MARK);
      },
      async () => {
        expect(model.lastRequest).toContain('Planhold could not check this');
        await once(silent.listen(Number(new URL(planhold.url).port), '127.0.0.1'), 'listening');
        return shell(`${MARK} `);
      },
    ]);
    silent.close();
    expect(model.lastRequest).toContain('did not answer in time');
    expect(stage.marker).toBe('');
  });
}
