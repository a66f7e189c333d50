// The real OpenClaw, set up by `planhold connect openclaw`. One gateway serves all the tests, each in its own session.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'playwright/test';
import { Planhold } from '../harness/planhold.ts';
import { type Move, type Script, ScriptedModel } from './model.ts';
import { Gateway } from './openclaw-gateway.ts';

const COMMAND: string[] | undefined = JSON.parse(process.env.PLANHOLD_OPENCLAW ?? 'null') ?? undefined;
const SOON = { timeout: 90_000, intervals: [200] };

const exec = (command: string): Move => ({ tool: 'exec', input: { command } });
const spawnChild = (label: string): Move => ({
  tool: 'tool_call',
  input: { id: 'sessions_spawn', args: { task: `Do ${label}`, label } },
});
function write(title: string, statuses: Record<string, string>, more = {}): Move {
  const items = Object.entries(statuses).map(([content, status], at) => ({ id: `t${at + 1}`, content, status }));
  return { tool: 'plan_write', input: { title, items, ...more } };
}

if (COMMAND)
  test.describe('openclaw', () => {
    test.describe.configure({ mode: 'default', timeout: 240_000 });
    let planhold: Planhold;
    let model: ScriptedModel;
    let gateway: Gateway;

    const turn = async (session: string, ...script: Script): Promise<string> => {
      const first = model.requests.length;
      model.script = script;
      await gateway.say(session, 'Please go on.');
      expect([model.faults, model.script]).toEqual([[], []]);
      return model.requests[first] ?? '';
    };
    const reminderIn = (request: string): string =>
      request.slice(request.lastIndexOf('<planhold>'), request.lastIndexOf('</planhold>'));
    const planTitled = async (title: string) => {
      const { plans } = await planhold.reviewer.list({});
      return planhold.reviewer.plan(plans.find((plan) => plan.title === title)!.id);
    };
    const marker = (name: string): string =>
      existsSync(join(gateway.work, name)) ? readFileSync(join(gateway.work, name), 'utf8') : '';

    test.beforeAll(async () => {
      test.setTimeout(240_000);
      expect(
        COMMAND,
        'OpenClaw needs Node 24.16 or a later 24: put it on the PATH, or in PLANHOLD_NODE24',
      ).toHaveLength(2);
      [planhold, model] = [new Planhold(), new ScriptedModel()];
      await Promise.all([planhold.start(), model.start()]);
      gateway = new Gateway(COMMAND, planhold.home, {
        PLANHOLD_URL: planhold.url,
        PLANHOLD_TOKEN: planhold.agentToken,
      });
      await gateway.configure(model.url);
      expect(await planhold.command(['connect', 'openclaw'], gateway.env).exit).toBe(0);
      await gateway.start();
    });

    test.afterEach(() => {
      if (test.info().status !== 'passed') console.log(gateway.output.slice(-3000), model.lastRequest.slice(-200));
      expect(gateway.output.match(/Planhold (?:wakes|could not).*/g), "the plugin's warnings").toBeNull();
    });

    test.afterAll(async () => {
      await gateway?.stop();
      model?.stop();
      await planhold?.dispose();
    });

    test('plan_write reaches the model and makes a plan, and the reminder has four levels', async () => {
      const reads = (count: number): Move[] => Array.from({ length: count }, (_, at) => exec(`echo ${count}-${at}`));
      const first = await turn('levels', write('Weekly report', { Collect: 'in_progress', Summarise: 'pending' }));
      expect(first).toContain('"name":"plan_write"');
      expect(reminderIn(first)).toContain('You have no plan');
      expect(await planTitled('Weekly report')).toMatchObject({
        status: 'active',
        enforcedBy: 'OpenClaw',
        steps: [{ status: 'in_progress' }, { status: 'pending' }],
      });
      const short = reminderIn(await turn('levels', ...reads(3)));
      const full = reminderIn(await turn('levels', ...reads(5)));
      const stale = reminderIn(await turn('levels'));
      const traits = (text: string) => ['Weekly report', 'Summarise', 'Warning'].map((word) => text.includes(word));
      expect([short, full, stale].map(traits)).toEqual([
        [true, false, false],
        [true, true, false],
        [true, true, true],
      ]);
    });

    test('a deep plan blocks exec until it is approved, and the session then goes on by itself', async () => {
      await turn('deep', write('Mark it', { Mark: 'in_progress' }, { depth: 'deep' }), exec('echo made >> deep'));
      expect([marker('deep'), model.lastRequest.includes('nobody has answered yet')]).toEqual(['', true]);
      model.script = [exec('echo made >> deep'), write('Mark it', { Mark: 'completed' })];
      const { id } = await planTitled('Mark it');
      await planhold.reviewer.review(id, { revision: 1, decision: 'approve', comment: 'Mind the walrus' });
      await expect.poll(async () => (await planhold.reviewer.plan(id)).status, SOON).toBe('completed');
      expect([marker('deep'), model.lastRequest.includes('Mind the walrus')]).toEqual(['made\n', true]);
      await turn('deep');
    });

    test('a rejection wakes the session, and the woken turn is still held', async () => {
      await turn('rejected', write('Risk it', { Risk: 'pending' }, { depth: 'deep' }));
      model.script = [exec('echo made >> rejected')];
      await planhold.reviewer.review((await planTitled('Risk it')).id, { revision: 1, decision: 'reject' });
      await expect.poll(() => model.lastRequest.includes('Planhold refused this'), SOON).toBe(true);
      expect(marker('rejected')).toBe('');
      await turn('rejected', exec('echo made >> rejected'));
      expect(marker('rejected')).toBe('made\n');
    });

    test('an irreversible step waits for the confirmation of its exact command', async () => {
      const items = [{ id: 't1', content: 'Ship', status: 'in_progress', irreversible: true }];
      await turn('ship', { tool: 'plan_write', input: { title: 'Ship it', items } }, exec('echo made >> ship'));
      const { id, steps } = await planTitled('Ship it');
      expect([marker('ship'), steps[0]?.action]).toEqual(['', 'echo made >> ship']);
      model.script = [exec('echo made >> ship'), write('Ship it', { Ship: 'completed' })];
      await planhold.reviewer.confirm(id, 't1', { fingerprint: steps[0]!.fingerprint!, decision: 'confirm' });
      await expect.poll(async () => (await planhold.reviewer.plan(id)).status, SOON).toBe('completed');
      expect(marker('ship')).toBe('made\n');
      await turn('ship');
    });

    test("spawning needs a plan; a sub-agent moves its parent's plan, and its failure fails its step", async () => {
      await turn('parent', spawnChild('t1'));
      expect(model.lastRequest.includes('A sub-agent needs a plan')).toBe(true);

      // The parent and its children ask the one model side by side.
      const child: Script = [write('Delegate', { Fetch: 'completed' })];
      model.aside = (request) => (/You are sub-agent/.test(request) ? child : undefined);
      await turn('parent', write('Delegate', { Fetch: 'in_progress', Parse: 'pending' }), spawnChild('t1'));
      const steps = async () => (await planTitled('Delegate')).steps;
      const worker = expect.stringMatching(/^sub-agent \w{8}$/);
      await expect.poll(steps, SOON).toMatchObject([{ status: 'completed', worker }, { status: 'pending' }]);

      child.push(...Array(20).fill({ refuse: 400 }));
      await turn('parent');
      await turn('parent', spawnChild('t2'));
      await expect.poll(steps, SOON).toMatchObject([{ status: 'completed' }, { status: 'failed', worker }]);
      await expect.poll(() => model.requests.some((request) => request.includes('A step has failed')), SOON).toBe(true);
      model.aside = undefined;
    });

    test('the plan and its wait outlast a restart of the gateway', async () => {
      await turn('restart', write('Outlast', { Mark: 'pending' }, { depth: 'deep' }));
      await gateway.stop();
      await planhold.reviewer.review((await planTitled('Outlast')).id, { revision: 1, decision: 'approve' });
      model.script = [exec('echo made >> restart')];
      await gateway.start();
      await expect.poll(() => marker('restart'), SOON).toBe('made\n');
      expect(reminderIn(model.lastRequest)).toContain('t1: Mark');
      await turn('restart');
    });

    test('a skipped step keeps its command guarded, and a yes in one folder does not cover another', async () => {
      const { reviewer } = planhold;
      for (const folder of ['staging', 'production']) mkdirSync(join(gateway.work, folder), { recursive: true });
      writeFileSync(join(gateway.work, 'send.sh'), `#!/bin/sh\necho "\${PWD##*/}" >> '${gateway.work}/sent'\n`, {
        mode: 0o755,
      });
      const send = (folder: string): Move => ({
        tool: 'exec',
        input: { command: 'sh ../send.sh all', workdir: join(gateway.work, folder) },
      });
      const items = [
        { id: 't1', content: 'Run `./send.sh all`', status: 'pending', irreversible: true },
        { id: 't2', content: 'Tidy up', status: 'pending' },
      ];
      const ask = async () =>
        (await reviewer.list({ section: 'waiting' })).plans.find(({ title }) => title === 'Mailing')?.asks[0];
      const reviewerActs = async (act: (id: string, call: number) => Promise<unknown>) => {
        await expect.poll(ask, SOON).toBeDefined();
        await act((await planTitled('Mailing')).id, (await ask())!.call!);
      };
      await Promise.all([
        turn('guards', { tool: 'plan_write', input: { title: 'Mailing', items } }, exec('./send.sh all')),
        reviewerActs((id) => reviewer.skip(id, 't1', 'Not this heron')),
      ]);
      expect([model.lastRequest.includes('Not this heron'), marker('sent')]).toEqual([true, '']);
      const sending = turn('guards', send('staging'), send('production'));
      await reviewerActs((id, call) => reviewer.confirmCall(id, call, { decision: 'confirm' }));
      await reviewerActs((id, call) => reviewer.confirmCall(id, call, { decision: 'decline', comment: 'Not there' }));
      await sending;
      expect([model.lastRequest.includes('Not there'), marker('sent')]).toEqual([true, 'staging\n']);
    });

    test('doctor passes, and with the server gone a change is blocked', async () => {
      const doctor = planhold.command(['doctor', 'openclaw'], gateway.env);
      expect(await doctor.exit, doctor.stdout).toBe(0);
      expect(doctor.stdout).toContain('✓ OpenClaw loads its tool and its hooks');
      await planhold.kill();
      await turn('blind', exec('echo made >> blind'));
      expect([marker('blind'), model.lastRequest.includes('No answer from the Planhold server')]).toEqual(['', true]);
    });
  });
