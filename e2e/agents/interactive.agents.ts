// The real Claude Code in a terminal, and its reviewer in a browser.
import { expect } from 'playwright/test';
import { button, decide, signIn } from '../harness/gestures.ts';
import { DRIVERS } from './drivers.ts';
import { test as base, MAILING, PROGRAMS, SEND } from './stage.ts';
import { Terminal } from './terminal.ts';

const { shell, propose } = DRIVERS.claude!;
const MARK = 'echo made >> marker';

const test = base.extend<{ terminal: Terminal }>({
  terminal: async ({ stage, page }, use) => {
    const terminal = new Terminal(stage);
    await page.goto(stage.planhold.url);
    await signIn(page, stage.planhold.reviewerToken);
    await terminal.start('plan');
    await use(terminal);
    if (test.info().status !== 'passed') console.log(terminal.screen.replace(/\n+/g, '\n'));
    terminal.stop();
  },
});

if (PROGRAMS.claude) {
  test.describe.configure({ timeout: 240_000 });

  test('claude in a terminal: Approve, Esc, Skip, /clear and Confirm', async ({ stage, terminal, page }) => {
    const { model, planhold } = stage;
    const { reviewer } = planhold;
    const waitingPlans = async () => (await reviewer.list({ section: 'waiting' })).plans;
    await terminal.type('Mail the spring letter', [...propose(MAILING, model, stage.home), shell(SEND)]);
    const { id, url } = await stage.waiting();
    await terminal.shows(`decide at ${planhold.url}`);
    expect(terminal.raw).toContain(`]9;Claude Code waits for you in Planhold: ${planhold.url}`);
    await page.goto(url);
    await decide(page, 'Approve');
    await expect.poll(async () => (await waitingPlans())[0]?.asks[0]?.step, { timeout: 60_000 }).toBe('2');
    expect(model.lastRequest).toContain(`Its id is ${id}`);

    await terminal.escape();
    await expect.poll(waitingPlans).toEqual([]);
    await terminal.type('Try again', [shell(SEND), { say: 'It was skipped.' }]);
    await stage.waiting();
    await reviewer.skip(id, '2', 'Not this heron');
    await terminal.shows('It was skipped.');
    expect([model.lastRequest.includes('Not this heron'), stage.marker]).toEqual([true, '']);

    await terminal.type('/clear');
    await expect.poll(() => terminal.screen).not.toContain('It was skipped.');
    await terminal.type('Send it after all', [shell('bash send.sh all'), shell('bash send.sh all')]);
    await page
      .getByRole('region', { name: 'Unplanned call' })
      .getByRole('button', { name: 'Confirm' })
      .click({ timeout: 60_000 });
    const dialog = page.getByRole('dialog');
    for (const text of ['which was skipped', stage.work, 'Send it after all']) await expect(dialog).toContainText(text);
    await button(dialog, 'Confirm').click();
    // The plan was approved with "Ask for each edit", and a yes in Planhold grants no permission of Claude Code's own.
    await terminal.permit();
    await expect.poll(() => stage.marker).toBe('sent from a project\n');
    await stage.waiting();
    await terminal.escape();
    expect(stage.marker).toBe('sent from a project\n');
  });

  test('claude in a terminal: Send back wakes it, and reads are recorded', async ({ stage, terminal }) => {
    const { model, planhold } = stage;
    const { reviewer } = planhold;
    const read = { tool: 'Read', input: { file_path: `${stage.work}/marker` } };
    const plan = '# Mark\n\n1. Write `marker`\n2. Read it back\n';
    await terminal.type('Mark it', [...propose(plan, model, stage.home), shell(MARK), read, { say: 'It is marked.' }]);
    const { id } = await stage.waiting();
    await reviewer.review(id, { revision: 1, decision: 'approve' });
    await terminal.shows('It is marked.');
    await expect.poll(async () => (await reviewer.plan(id)).agentState, { timeout: 30_000 }).toBe('idle');
    await expect
      .poll(async () => (await reviewer.activity(id)).calls.at(-1))
      .toMatchObject({ tool: 'Read', summary: 'marker', outcome: 'ok' });
    model.script = [shell(MARK), { say: 'It is marked twice.' }];
    await reviewer.sendBack(id, 'Twice, said the stoat');
    await terminal.shows('It is marked twice.');
    expect([model.lastRequest.includes('Twice, said the stoat'), stage.marker]).toEqual([true, 'made\nmade\n']);
    await terminal.type('/exit');
    await expect.poll(async () => (await reviewer.plan(id)).agentState, { timeout: 30_000 }).toBe('ended');
  });

  test('claude in a terminal: a review holds through /clear, and Esc with a prompt withdraws it', async ({
    stage,
    terminal,
  }) => {
    const { model, planhold } = stage;
    await terminal.type('Mail the letter', propose(MAILING, model, stage.home));
    const { id } = await stage.waiting();
    await planhold.reviewer.pause(id);
    await terminal.escape();
    await planhold.reviewer.resume(id);
    await terminal.type('/clear');
    await expect.poll(() => terminal.screen).not.toContain('Mail the letter');
    await terminal.turn('Go on', [shell(MARK)]);
    expect([model.lastRequest.includes('awaits review'), stage.marker]).toEqual([true, '']);

    await terminal.type('Ask again', propose(MAILING, model, stage.home));
    await terminal.shows('decide at');
    await expect.poll(() => model.script).toEqual([]);
    await new Promise((resolve) => setTimeout(resolve, 2000));
    await terminal.escape();
    await terminal.turn('Never mind', []);
    expect(model.lastRequest).toContain('is not approved');
    expect((await planhold.reviewer.list({ section: 'waiting' })).plans).toEqual([]);
  });

  test('claude in a terminal: an edited plan is the only one, edits are accepted, and Pause waits for Resume', async ({
    stage,
    terminal,
  }) => {
    const { model, planhold } = stage;
    const { reviewer } = planhold;
    let id = '';
    const write = async () => {
      await reviewer.pause(id);
      return { tool: 'Write', input: { file_path: `${stage.work}/marker`, content: 'made' } };
    };
    await terminal.type('Mail the letter', [...propose(MAILING, model, stage.home), write, { say: 'All written.' }]);
    ({ id } = await stage.waiting());
    const edit = { changed: [{ uid: 'uid-3', title: 'Sweep the floor' }] };
    await reviewer.edit(id, { revision: 1, edit, decision: 'approve', editMode: 'accept_edits' });
    await terminal.shows('accept edits on');
    await expect.poll(() => model.script.length).toBe(1);
    const told = model.lastRequest.slice(model.lastRequest.lastIndexOf('"tool_result"'));
    expect([told.match(/3\. Sweep the floor/g)?.length, told.includes('3. Tidy up')]).toEqual([1, false]);
    await terminal.shows('decide at');
    await new Promise((resolve) => setTimeout(resolve, 2000));
    expect(stage.marker).toBe('');
    await reviewer.resume(id);
    await terminal.shows('All written.');
    expect(stage.marker).toBe('made');
  });
}
