import { expect, test } from 'vitest';
import { STEP_TEXT_FIELDS } from '../model/step-fields.ts';
import { Scene, step } from '../testing/scene.ts';
import { textsIn } from './masked-members.ts';
import { Line, maskedMessage, maskedRecord, maskWithin } from './masking.ts';
import { PrivateTexts } from './private-texts.ts';
import { Recording } from './recording.ts';

const hiding = (...hidden) => new PrivateTexts({ hidden });

test('a secret is hidden wherever else it stands, in any spelling, unless it is an ordinary word', () => {
  const texts = [
    'It refused tr0ub&4dor.',
    "mysql -p'tr0ub&4dor'",
    '/x/tr0ub%264dor',
    'PGPASSWORD=postgres',
    'Stop postgres',
  ];
  expect(maskWithin(texts, hiding())).toEqual({
    value: ['It refused [masked].', "mysql -p'[masked]'", '/x/[masked]', 'PGPASSWORD=[masked]', 'Stop postgres'],
    count: 4,
  });
});

test('nothing of the machine is left', () => {
  const events: any = [
    { type: 'plan_created', data: { project: 'shop', key: 'build-7.lan:/home/dev/shop/plan.md' } },
    { type: 'hook_attached', data: { workspace: { root: '/home/dev/shop' } } },
    { type: 'step_started', data: { worker: 'mission runner on ubuntu, process 12' } },
  ];
  const texts = {
    'cp /home/dev/shop/a.txt /home/dev/notes/': 'cp a.txt ~/notes/',
    'cd /home/dev/shop && ls /home/dev': 'cd . && ls ~',
    'file:///Users/ann/x and /mnt/c/Users/ann/y': 'file://~/x and ~/y',
    'C:\\Users\\Ann Lee\\x and C:/Users/ann/y': '~\\x and ~/y',
    '/root/.claude/projects/-home-dev-shop/1.jsonl': '~/.claude/projects/~-shop/1.jsonl',
    'on BUILD-7 and ann@ubuntu run Ubuntu': 'on [masked] and ann@[masked] run Ubuntu',
    'https://shop.test/home/page and src/home/view.ts': 'https://shop.test/home/page and src/home/view.ts',
  };
  const { value } = maskWithin({ events, texts: Object.keys(texts) }, hiding().learnEvents(events));
  expect(value.texts).toEqual(Object.values(texts));
  expect(value.events.map(({ data }) => data)).toEqual([
    { project: 'shop', key: null },
    {},
    { worker: 'mission runner on [masked], process 12' },
  ]);
});

test('a hidden text goes in any case, across lines, and where it was cut short', () => {
  const texts = ['ACME\n Corp pays', 'Bill Acme Co…', 'acme corp ltd', '[masked] task'];
  expect(maskWithin(texts, hiding('Acme Corp', 'corp ltd', 'ask')).value).toEqual([
    '[masked] pays',
    'Bill [masked]…',
    '[masked]',
    '[masked] t[masked]',
  ]);
});

test('whatever is hidden, the log still folds to the same run', () => {
  const scene = new Scene({ title: 'Plan', steps: [step('a'), step('b', 'a')] });
  scene.agent('start', { step: 'a' });
  scene.agent('fail', { step: 'a', reason: 'It failed' });
  const everyWord = JSON.stringify(scene.events).match(/[a-z]{2,}|\d{2,}/g) ?? [];
  const { last } = new Recording(maskedRecord(scene, hiding(...new Set(everyWord))).events);
  expect([last.progress, last.updatedAt]).toEqual([scene.state.progress, scene.state.updatedAt]);
  expect(last.content.fields.title).not.toContain('lan');
});

test('a member that masking has never heard of is masked, and a line is masked before it is cut', () => {
  const draft = { later: { kind: 'DB_PASS=hunter22' }, lines: [new Line(`use\nghp_${'a1B2'.repeat(9)} here`, 16)] };
  expect(textsIn(draft)).toContain('DB_PASS=hunter22');
  expect(maskedMessage(draft, { link: 'x' }, hiding())).toEqual({
    later: { kind: 'DB_PASS=[masked]' },
    lines: ['use [masked] he…'],
    link: 'x',
  });
});

test.each(STEP_TEXT_FIELDS)("a step's %s is masked", (field) => {
  const { value } = maskWithin({ uid: 'uid-1', [field]: 'Use PASSWORD=hunter22x' }, new PrivateTexts());
  expect(value[field]).toBe('Use PASSWORD=[masked]');
});
