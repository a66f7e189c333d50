import { expect, test } from 'vitest';
import { maskWithin } from './masking.ts';

test('a secret is hidden wherever else it stands, unless it is an ordinary word', () => {
  const texts = [
    'It was refused for tr0ub4dor.',
    'mysql -ptr0ub4dor shop',
    'PGPASSWORD=postgres psql',
    'Restart postgres',
  ];
  expect(maskWithin(texts)).toEqual({
    value: ['It was refused for [masked].', 'mysql -p[masked] shop', 'PGPASSWORD=[masked] psql', 'Restart postgres'],
    count: 3,
  });
});

test('nothing of the machine is left', () => {
  const created = {
    project: 'shop',
    key: 'laptop:/home/dev/shop/plan.md',
    workspace: { root: '/home/dev/shop' },
    action: 'cp /home/dev/shop/a.txt /home/dev/notes/',
  };
  expect(maskWithin(created).value).toEqual({ project: 'shop', key: null, action: 'cp a.txt ~/notes/' });
});
