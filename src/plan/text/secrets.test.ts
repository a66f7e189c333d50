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
  'redis-cli -h cache -a @@ ping',
  'docker login -u ci -p @@ registry.test',
  'sqlcmd -S db -U sa -P @@ -Q go',
  'htpasswd -b users admin @@',
  'openssl pkcs12 -export -passout pass:@@',
  'aws configure set aws_secret_access_key @@',
  'echo @@ | sudo -S true',
  'Server=db;Uid=app;Pwd=@@;',
  'app:@@@tcp(db:3306)/shop',
  'curl -H "Cookie: sid=@@" https://api.test',
  '**Password**: @@',
  'The admin password is `@@`.',
  '<password>@@</password>',
  '- name: DB_PASSWORD\n  value: @@',
  "define('DB_PASSWORD', '@@');",
  'A password is generated for root: @@',
  'SMTP_PW=@@ ./send.sh',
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
  'const token = getToken(); password: string; secret: config.secret',
  'the key is commit 4f2a9c1d8e7b6a5f4e3d2c1b0a9f8e7d6c5b4a39',
  'auth in src/middleware/auth2/session-handler; docker run -p 8080:80 app',
])('ordinary text stays: %s', (text) => {
  expect(maskSecrets(text)).toEqual({ text, count: 0 });
});

test.each([
  ['DB_PASS=p&ss$w0rd run', 'DB_PASS=[masked] run'],
  [String.raw`"out":"done\nghp_${random(36)}"`, String.raw`"out":"done\n[masked]"`],
  [`HMAC_SALT=${random(32)}`, 'HMAC_SALT=[masked]'],
  [`https://maps.test/?key=${random(24)}&q=1`, 'https://maps.test/?key=[masked]&q=1'],
])('all of a secret is hidden: %#', (text, masked) => {
  expect(maskSecrets(text).text).toBe(masked);
});

test('a megabyte of near misses is read to its end', () => {
  for (const piece of ['token', 'curl ', '://a:', 'sk-', 'eyJ', 'token: "', 'key ', 'password ', 'mysql ', 'echo a ']) {
    expect(maskSecrets(`${piece.repeat(1e6 / piece.length)}\nTOKEN=abc`).text.endsWith('TOKEN=[masked]')).toBe(true);
  }
});
