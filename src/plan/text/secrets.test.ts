import { expect, test } from 'vitest';
import { newSecret } from '../../store/credentials.ts';
import { maskSecrets } from './secrets.ts';

const random = (length) => 'a1B2c3D4e5'.repeat(10).slice(0, length);

test.each([
  `sk-ant-${random(40)}`,
  `ghp_${random(36)}`,
  `AKIA${random(16).toUpperCase()}`,
  `xoxb-${random(30)}`,
  `sk_live_${random(24)}`,
  `eyJ${random(20)}.eyJ${random(20)}.${random(20)}`,
  `123456789:AA${random(33)}`,
  `-----BEGIN RSA PRIVATE KEY-----\n${random(60)}\n-----END RSA PRIVATE KEY-----`,
  newSecret('agent'),
])('a secret is known by its shape: %#', (secret) => {
  expect(maskSecrets(`use ${secret} here`)).toEqual({ text: 'use [masked] here', count: 1 });
});

test.each([
  'psql postgres://app:@@@db.test/orders',
  'PGPASSWORD=@@ psql',
  'export AWS_SECRET_ACCESS_KEY="@@" && deploy',
  'curl -H "Authorization: Bearer @@" https://api.test',
  'curl -s -u admin:@@ https://api.test',
  'https://api.test/?access_token=@@&page=2',
  '{"apiKey": "@@", "user": "app"}',
  String.raw`{"body":"{\"password\":\"@@\"}"}`,
  'password: @@',
  'deploy --auth-token @@ --force',
  'mysql -u root -p@@ shop',
  "create user app password '@@'",
])('a secret is known by its label: %s', (template) => {
  const once = maskSecrets(template.replace('@@', 'hunter22'));
  expect(once).toEqual({ text: template.replace('@@', '[masked]'), count: 1 });
  expect(maskSecrets(once.text)).toEqual({ text: once.text, count: 0 });
});

test.each([
  'Rotate the token: ask the owner first',
  'TOKEN=$GITHUB_TOKEN gh release list',
  'curl -H "Authorization: Bearer $(cat token)"',
  'max_tokens=2000 and password=<yours>',
  'git checkout 4f2a9c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39',
  'open http://localhost:4820/plans/x and mail ops@example.test',
  'see task-decomposition-for-the-2nd-quarter; mkdir -p out',
  'docker login --password-stdin',
])('ordinary text stays: %s', (text) => {
  expect(maskSecrets(text)).toEqual({ text, count: 0 });
});

test('a megabyte of near misses is read to its end', () => {
  for (const piece of ['token', 'curl ', '://a:', 'sk-', 'eyJ', 'token: "']) {
    expect(maskSecrets(`${piece.repeat(1e6 / piece.length)}\nTOKEN=abc`).text.endsWith('TOKEN=[masked]')).toBe(true);
  }
});
