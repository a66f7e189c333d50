// Passwords that a program takes by a short option, by position or from a pipe.
import { leadingCommand } from '../../../shell/bash/leading-command.ts';
import { byProgram } from '../../../shell/core/options.ts';
import { kindOfName } from './names.ts';
import { groupSpan, isPlaceholder, isUnwordly, type Span } from './values.ts';

interface Syntax {
  /** The row applies only if the arguments, joined by spaces, match. */
  when?: RegExp;
  /** Options whose value is a secret, whether it is joined to them or the next word. */
  options?: string;
  /** As `options`, but the next word is never the value. */
  joined?: string;
  /** A word, and how many operands after it the secret stands. */
  after?: Record<string, number>;
  last?: true;
  /** The secret is what follows this in an argument, as in `user%password`. */
  within?: RegExp;
}

const SYNTAX = byProgram<Syntax[]>({
  'mysql mysqldump mysqlimport mysqlcheck mysqlshow mysqlpump mysqlsh mariadb mariadb-dump 7z 7za 7zz rar unrar': [
    { joined: '-p -hp' },
  ],
  'mysqladmin mariadb-admin': [{ joined: '-p', after: { password: 1 } }],
  'sshpass twine cypher-shell rabbitmqadmin cqlsh influx useradd usermod mongo mongosh mongodump mongorestore mongoexport mongoimport beeline couchbase-cli evil-winrm rdesktop':
    [{ options: '-p' }],
  'docker podman nerdctl buildah skopeo oras crane helm az oc cf jfrog argocd fly': [
    { when: /^(?:\w+ )?login\b/, options: '-p' },
    { when: /secret set/, options: '--value' },
  ],
  'redis-cli valkey-cli keydb-cli redis-benchmark': [{ options: '-a', after: { auth: 1, requirepass: 1 } }],
  'sqlcmd bcp osql tsql zip unzip mosquitto_pub mosquitto_sub ipmitool': [{ options: '-P' }],
  'ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami': [{ options: '-w' }],
  'ldappasswd slappasswd': [{ options: '-w -s -a' }],
  security: [{ when: /^[a-z]+-[a-z]|^import/, options: '-p -P -w -k' }],
  'ssh-keygen': [{ options: '-N -P' }],
  'plink pscp psftp putty': [{ options: '-pw' }],
  'snmpwalk snmpget snmpset snmpbulkwalk': [{ options: '-c -A -X' }],
  'keytool jarsigner': [{ options: '-storepass -keypass -srcstorepass -deststorepass -srckeypass -destkeypass -new' }],
  'openssl apksigner': [
    { options: '-k -K -hmac', within: /^pass:/ },
    { when: /^passwd \S+ /, last: true },
  ],
  'signtool psexec cmdkey xfreerdp schtasks': [{ options: '/p /rp', within: /^\/(?:p|pass):/i }],
  'nuget dotnet choco': [{ when: /\bpush\b/, options: '-k' }, { after: { setapikey: 1 } }],
  gh: [{ when: /^secret set/, options: '-b --body' }],
  'aws gcloud': [{ when: /SecureString/, options: '--value' }],
  'htpasswd mosquitto_passwd': [{ when: /(?:^| )-[a-zA-Z]*b/, last: true }],
  rabbitmqctl: [{ after: { add_user: 2, change_password: 2, authenticate_user: 2 } }],
  'vault bao': [{ when: /^(?:login|operator unseal) [^\s=]+$/, last: true }],
  wpa_passphrase: [{ when: /^\S+ \S/, last: true }],
  net: [
    { when: /^user \S+ [^/*]/i, after: { user: 2 } },
    { when: /^use .*\/user:/i, after: { use: 2 } },
  ],
  mc: [
    { when: /^alias set/, after: { set: 4 } },
    { when: /^admin user add/, after: { add: 3 } },
  ],
  'grafana-cli grafana': [{ after: { 'reset-admin-password': 1 } }],
  'neo4j-admin': [{ after: { 'set-initial-password': 1 } }],
  ngrok: [{ after: { authtoken: 1, 'add-authtoken': 1 } }],
  'cargo bw': [{ when: /^login \S{16,}$|^login \S+@\S+ [^\s-]+$|^unlock [^\s-]+$/, last: true }],
  nmcli: [{ after: { password: 1, 'wifi-sec.psk': 1 } }],
  dscl: [{ when: /-passwd \S+ \S/, last: true }],
  'smbclient rpcclient smbget': [{ within: /^[^%/]+%/ }],
  lftp: [{ within: /^[\w.@-]+,/ }],
});
/** These take `user:password` after an option. */
const LOGIN_OPTIONS = byProgram({ curl: '-u -U --user --proxy-user', 'http https xh': '-a --auth', ab: '-A -P' });
/** With this first argument, these set a named value, as in `git config NAME VALUE`. */
const SETTERS = byProgram({
  'aws git npm yarn pnpm poetry pulumi composer bundle': /^config/,
  'dotnet launchctl': /^(?:user-secrets|setenv)$/,
  'setx setenv ENV': /^\w+$/,
  set: /^-\w*x/,
});

const PROGRAM = new RegExp(
  String.raw`(?<![\w-])(${[...SYNTAX.keys(), ...LOGIN_OPTIONS.keys(), ...SETTERS.keys()].join('|')})(?:\.exe)?(?= )`,
  'g',
);
/** To the end of the line or of the code span, with continued lines. */
const REST_OF_LINE = /(?:\\\r?\n|[^\n`]){1,1500}/y;
/** A line is parsed again for each program that it names. Once a text has been read this often, only each command's start is. */
const READS = 4;
const FIRST_ALLOWANCE = 50_000;
const SHORT_LINE = 60;

/** As in `echo … | sudo -S`, or `docker login --password-stdin <<< …`. */
const READS_SECRET = String.raw`(?:sudo (?:-\w )?-\w?S|chpasswd|passwd|kinit|cryptsetup|--(?:password-stdin|with-token|passphrase-fd)|secrets? (?:put|set|create|versions add)|env add)`;
/** As in `> /run/secrets/db` or `> .vault_pass`. */
const SECRET_FILE = String.raw`[\w~./-]{0,100}(?:secrets/[\w.-]{1,60}|(?:pass(?:word)?|secret|token|key)(?:\.txt)?)(?![\w./-])`;
const PIPED = [
  new RegExp(String.raw`\b(?:echo|printf)(?: -n)? ["']?([^\s"'=]{4,500}={0,2})["']? ?> ?${SECRET_FILE}`, 'dg'),
  new RegExp(
    String.raw`\b(?:echo|printf)(?: -[ne]+| ["']?%s(?:\\n)?["']?)? ["']?(?:\w{1,32}:)?([^\n|]{1,500}?)["']? ?\|[^\n|]{0,200}?${READS_SECRET}`,
    'dg',
  ),
  new RegExp(String.raw`${READS_SECRET}[^\n|<]{0,200}<<< ?["']?(?:\w{1,32}:)?([^\s"']{1,500})`, 'dg'),
];

/** Which argument, and where in its value the secret starts. */
type Place = readonly [argument: number, offset: number];

function* optionValues(args: string[], names: string, takesNext: boolean): Generator<Place> {
  for (const [at, arg] of args.entries()) {
    for (const name of names.split(' ')) {
      if (arg === name && takesNext) yield [at + 1, 0];
      else if (arg.startsWith(`${name}=`)) yield [at, name.length + 1];
      else if (/^-\w{1,2}$/.test(name) && arg.startsWith(name) && arg !== name) yield [at, name.length];
    }
  }
}

function* placesBy({ when, options, joined, after = {}, last, within }: Syntax, args: string[]): Generator<Place> {
  if (when && !when.test(args.join(' '))) return;
  // A long option with one dash, such as openssl's -key, is not -k with a value.
  const isSecret = ([at, offset]: Place): boolean => offset === 0 || !/^-[a-z]+$/.test(args[at] ?? '');
  if (options) yield* [...optionValues(args, options, true)].filter(isSecret);
  if (joined) yield* optionValues(args, joined, false);
  if (last) yield [args.length - 1, 0];
  const operands = [...args.keys()].filter((at) => !/^(?:-|\/[a-z]+(?::|$))/i.test(args[at] ?? ''));
  for (const [place, at] of operands.entries()) {
    const word = args[at]?.toLowerCase() ?? '';
    const secretAt = Object.hasOwn(after, word) ? operands[place + (after[word] ?? 0)] : undefined;
    if (secretAt !== undefined) yield [secretAt, 0];
  }
  for (const [at, arg] of args.entries()) {
    const before = within?.exec(arg);
    if (before) yield [at, before[0].length];
  }
}

function* secretPlaces(program: string, args: string[]): Generator<Place> {
  for (const syntax of SYNTAX.get(program) ?? []) yield* placesBy(syntax, args);
  const logins = LOGIN_OPTIONS.get(program);
  for (const [at, offset] of logins ? optionValues(args, logins, true) : []) {
    const [user = '', password] = args[at]?.slice(offset).split(':') ?? [];
    if (password) yield [at, offset + user.length + 1];
    else if (password === '' && user.length >= 16 && isUnwordly(user)) yield [at, offset];
  }
  if (program === 'curl') {
    for (const [at] of optionValues(args, '-b', true))
      if (args[at]?.includes('=')) yield [at, args[at].indexOf('=') + 1];
  }
  if (!SETTERS.get(program)?.test(args[0] ?? '')) return;
  const operands = [...args.keys()].filter((at) => !args[at]?.startsWith('-'));
  const [nameAt = -1, valueAt = -1] = operands.slice(-2);
  const kind = kindOfName(args[nameAt] ?? '');
  if (args.includes('--secret') || (kind && kind !== 'hint' && !args[nameAt]?.includes('='))) yield [valueAt, 0];
}

export function* commandSecrets(text: string): Generator<Span> {
  let allowance = FIRST_ALLOWANCE;
  for (const { 1: program = '', index } of text.matchAll(PROGRAM)) {
    REST_OF_LINE.lastIndex = index;
    const line = REST_OF_LINE.exec(text)?.[0].slice(0, Math.max(SHORT_LINE, allowance + index * READS)) ?? '';
    allowance -= line.length;
    const words = leadingCommand(line);
    const args = words.slice(1);
    for (const [at, offset] of secretPlaces(
      program,
      args.map(({ value }) => value),
    )) {
      const word = args[at];
      const secret = word?.value.slice(offset) ?? '';
      if (!word || isPlaceholder(secret) || /^--?[a-z-]+$/i.test(secret)) continue;
      // Where quoting changed the value, the whole word goes.
      const within = text.slice(index + word.start, index + word.end).lastIndexOf(secret);
      const start = index + word.start + Math.max(within, 0);
      yield [start, within === -1 ? index + word.end : start + secret.length];
    }
  }
  for (const pattern of /echo|printf|<<</.test(text) ? PIPED : []) {
    for (const match of text.matchAll(pattern)) if (!isPlaceholder(match[1] ?? '')) yield groupSpan(match);
  }
}
