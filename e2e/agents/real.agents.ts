import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'playwright/test';
import { ROOT } from '../harness/planhold.ts';
import { DRIVERS } from './drivers.ts';
import { MAILING, PROGRAMS, SEND, test } from './stage.ts';

const PLAN = '## Plan: Mark the folder\n\n### Steps\n\n1. Write the marker\n2. Read it back\n';
const MARK = 'echo made >> marker';
const IRREVERSIBLE = 'echo gone >> marker && rm -r records';

for (const agent of Object.keys(PROGRAMS)) {
  const { shell, shellIn, mcp, todos, propose } = DRIVERS[agent]!;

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
    await stage.run(
      agent,
      [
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
      ],
      { settings: { PLANHOLD_HOOK_WAIT: '1' } },
    );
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
    // Once the folder is gone, only the push to a remote that does not exist still needs a yes.
    const command = `${IRREVERSIBLE}; git push --force nowhere main || true`;
    const ended = stage.run(agent, [shell(command), shell(command)], {
      settings: { PLANHOLD_HOOK_WAIT: '8' },
    });
    const { id } = await stage.waiting();
    const [step] = (await planhold.reviewer.plan(id)).steps;
    await expect.poll(async () => (await planhold.reviewer.plan(id)).steps[0]?.action).toBe(command);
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

  test(`${agent}: Skip refuses the call that waits, and no other spelling runs`, async ({ stage }) => {
    const { model, planhold } = stage;
    const script = [mcp('submit_plan', { plan: MAILING }), shell(SEND), shell('bash send.sh all')];
    const ended = stage.run(agent, script);
    const { id } = await stage.waiting();
    await planhold.reviewer.skip(id, '2', 'Not this heron');
    await expect.poll(() => model.requests.length, { timeout: 60_000 }).toBe(3);
    expect(model.lastRequest).toContain('Not this heron');
    const [{ call }] = (await stage.waiting()).asks as any;
    await planhold.reviewer.confirmCall(id, call, { decision: 'decline', comment: 'Still no' });
    await ended;
    expect([model.lastRequest.includes('Still no'), stage.marker]).toEqual([true, '']);
  });

  test(`${agent}: a yes in one folder does not cover another, and the result ends the step`, async ({ stage }) => {
    const { planhold, work } = stage;
    const script = [
      mcp('submit_plan', { plan: MAILING }),
      ...shellIn('../send.sh all 3', join(work, 'staging')),
      ...shellIn('../send.sh all 3', join(work, 'production')),
    ];
    const ended = stage.run(agent, script);
    const { id } = await stage.waiting();
    expect(await stage.confirm()).toBe('staging');
    await expect.poll(() => stage.marker, { timeout: 60_000 }).toBe('sent from staging\n');
    await stage.waiting();
    expect((await planhold.reviewer.plan(id)).steps[1]?.failure).toContain('Exit code 3');
    expect([stage.marker, await stage.confirm()]).toEqual(['sent from staging\n', 'production']);
    await ended;
    expect(stage.marker).toBe('sent from staging\nsent from production\n');
  });

  test(`${agent}: with nothing reported the graph moves, a failure shows, Mark failed arrives and the run ends`, async ({
    stage,
  }) => {
    const { model, planhold } = stage;
    const { reviewer } = planhold;
    const text = '# Greet\n\n1. Write `hello.txt`\n2. Write `goodbye.txt`\n3. Write `thanks.txt`\n';
    let id = '';
    const ended = stage.run(
      agent,
      [
        ...propose(text, model, stage.home),
        shell('echo hello > hello.txt'),
        shell('echo goodbye > goodbye.txt'),
        shell('ls no-such-quail'),
        async () => {
          await reviewer.fail(id, '2', { reason: 'Not this marten' });
          return shell('ls');
        },
        { say: 'Both greetings are written.' },
      ],
      { planMode: true },
    );
    ({ id } = await stage.waiting());
    // Without a note, Codex would end its turn and wait for the user to leave plan mode.
    await reviewer.review(id, { revision: 1, decision: 'approve', comment: 'Go on' });
    await ended;
    expect(model.lastRequest).toContain('Not this marten');
    await expect.poll(async () => (await reviewer.plan(id)).closingMessage).toContain('Both greetings are written.');
    expect((await reviewer.activity(id)).calls.slice(-4)).toMatchObject([
      { step: '1', paths: ['hello.txt'], outcome: 'ok' },
      { step: '2', paths: ['goodbye.txt'], outcome: 'ok' },
      { summary: 'ls no-such-quail', outcome: 'failed', exitCode: 2, error: expect.stringContaining('No such file') },
      { summary: 'ls', outcome: 'ok' },
    ]);
    const { status, steps } = await reviewer.accept(id);
    expect([status, ...steps.map((step) => step.status)]).toEqual(['completed', 'completed', 'failed', 'cancelled']);
  });

  if (agent === 'claude')
    test('claude: the settings that the first release wrote still hold, and the edited plan is the only one', async ({
      stage,
    }) => {
      const { model, planhold } = stage;
      stage.afterConnect = () => {
        const line = `'${process.execPath}' '${join(ROOT, 'dist/cli/hook.cjs')}' claude`;
        const hooks = Object.fromEntries(
          ['PostToolUse', 'PostToolUseFailure', 'UserPromptSubmit'].map((event) => [
            event,
            [{ hooks: [{ type: 'command', command: line, timeout: 60 }] }],
          ]),
        );
        const PreToolUse = [
          { hooks: [{ type: 'command', command: `${line} || exit 2`, timeout: 87_000, onFailure: 'block' }] },
        ];
        writeFileSync(join(stage.home, '.claude/settings.json'), JSON.stringify({ hooks: { ...hooks, PreToolUse } }));
      };
      const ended = stage.run(agent, [...propose(MAILING, model, stage.home), shell(SEND)], { planMode: true });
      const { id } = await stage.waiting();
      await planhold.reviewer.edit(id, {
        revision: 1,
        edit: { changed: [{ uid: 'uid-3', title: 'Sweep the floor' }] },
        decision: 'approve',
      });
      await stage.waiting();
      const told = model.lastRequest.slice(model.lastRequest.lastIndexOf('"tool_result"'));
      expect([told.includes('3. Sweep the floor'), told.includes('3. Tidy up')]).toEqual([true, false]);
      await planhold.reviewer.skip(id, '2', 'No');
      await ended;
      expect(stage.marker).toBe('');
    });

  if (agent === 'codex')
    test('codex: in code mode, a call that waits is refused with its address before the script yields', async ({
      stage,
    }) => {
      const script = { tool: 'exec', input: `await tools.exec_command({ cmd: '${SEND}' })` };
      await stage.run(agent, [mcp('submit_plan', { plan: MAILING }), script], {
        moreArgs: ['-c', 'features.code_mode=true'],
      });
      expect([stage.model.lastRequest.includes(`it waits at ${(await stage.waiting()).url}`), stage.marker]).toEqual([
        true,
        '',
      ]);
    });

  if (agent === 'opencode')
    test('opencode: an approval leaves the plan agent, so edits are allowed', async ({ stage }) => {
      const write = { tool: 'write', input: { filePath: join(stage.work, 'marker'), content: 'made' } };
      const ended = stage.run(agent, [...propose(PLAN, stage.model, stage.home), write], {
        moreArgs: ['--agent', 'plan'],
      });
      await stage.planhold.reviewer.review((await stage.waiting()).id, { revision: 1, decision: 'approve' });
      await ended;
      expect(stage.marker).toBe('made');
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
