// Programs that run another program.
import type { Word } from '../core/call.ts';
import { byProgram, firstOperand } from '../core/options.ts';

export interface Wrapper {
  /** The subcommands after which the inner command comes. Without any, it comes straight after the options. */
  verbs?: string[];
  /** Options that take a value. */
  valued?: string;
  /** Operands before the inner command, such as a host or a duration. */
  skip?: number;
  /** Options whose value is a shell line. */
  shell?: string;
  /** Options whose value is the folder in which the command runs. */
  folder?: string;
  /** It takes no command as words, so its `shell` option may stand anywhere. */
  isShellOnly?: true;
  /** The inner words are joined and read by a shell. */
  joins?: true;
  /** The command runs on another machine or in a container. */
  isRemote?: true;
  /** The wrapper changes something itself: it may install, start a container or write a file. */
  changes?: true;
}

const CONTAINER =
  '-e --env --env-file -u --user -w --workdir -v --volume --mount -p --publish --name --network --net --entrypoint --platform -f --file --project-name --project-directory --profile --context -H --host --index -l --label -m --memory --cpus --add-host --gpus --pull --restart --link --volumes-from --cap-add --device';
const PACKAGES = '-p --package -w --workspace --filter -F -C --dir --cwd --prefix --registry';
const PYTHON =
  '--with --from --python -p --project --directory --env-file --extra --group --package --spec -C -n --name -e';

const WRAPPERS = byProgram<Wrapper[]>({
  'sudo doas gsudo': [{ valued: '-u -g -p -h -C -D -R -T --user --group --chdir', folder: '-D --chdir' }],
  'su runuser': [{ valued: '-u -s -g', shell: '-c --command', isShellOnly: true, changes: true }],
  env: [{ valued: '-u -C --unset --chdir', folder: '-C --chdir', shell: '-S --split-string' }],
  'command builtin noglob busybox unbuffer chronic winpty': [{}],
  exec: [{ valued: '-a' }],
  'nice ionice stdbuf caffeinate': [{ valued: '-n -c -i -o -e -t' }],
  'time nohup setsid strace xvfb-run systemd-run cross-env': [{ valued: '-o -f -e -u -s', changes: true }],
  'timeout gtimeout': [{ valued: '-s -k --signal --kill-after', skip: 1 }],
  'flock chroot taskset gosu su-exec': [{ valued: '-w -E', skip: 1, shell: '-c', changes: true }],
  watch: [{ valued: '-n --interval', joins: true }],
  'script nix-shell': [{ shell: '-c --command --run', changes: true }],
  sshpass: [{ valued: '-p -f' }],
  'npx bunx pnpx': [{ valued: PACKAGES, shell: '-c --call', changes: true }],
  'npm pnpm yarn bun': [{ verbs: ['exec', 'dlx', 'x'], valued: PACKAGES, folder: '-C --dir --cwd', changes: true }],
  corepack: [{ changes: true }],
  'bundle composer asdf rbenv pyenv': [{ verbs: ['exec'] }],
  'poetry uv pipenv pdm hatch rye pipx conda mamba micromamba pixi devbox': [
    { verbs: ['run', 'tool run'], valued: PYTHON, folder: '--directory', changes: true },
  ],
  uvx: [{ valued: PYTHON, changes: true }],
  'mise rtx': [{ verbs: ['exec', 'x'], changes: true }],
  direnv: [{ verbs: ['exec'], skip: 1, changes: true }],
  'aws-vault chamber': [{ verbs: ['exec'], valued: '-d --duration --region -t', skip: 1 }],
  'doppler op infisical dotenvx railway bws teller berglas saml2aws': [
    {
      verbs: ['run', 'exec'],
      valued: '-c --config -p --project -e --env -f --env-file -s --service --environment',
      shell: '--command',
    },
  ],
  'dotenv env-cmd': [{ verbs: ['run'], valued: '-e -f -c -v' }, { valued: '-e -f -c -v' }],
  envchain: [{ skip: 1 }],
  sops: [{ verbs: ['exec-env'], skip: 1, joins: true }],
  ssh: [{ valued: '-i -p -l -F -o -J -L -R -D -b -c -E -S -W', skip: 1, joins: true, isRemote: true }],
  wsl: [{ valued: '-d --distribution -u --user --cd', isRemote: true }],
  'docker podman nerdctl docker-compose podman-compose': [
    { verbs: ['exec', 'compose exec', 'container exec'], valued: CONTAINER, skip: 1, isRemote: true },
    { verbs: ['run', 'compose run', 'container run'], valued: CONTAINER, skip: 1, isRemote: true, changes: true },
  ],
  'kubectl oc': [
    { verbs: ['exec', 'rsh'], valued: '-n --namespace -c --container --context --kubeconfig', skip: 1, isRemote: true },
  ],
  heroku: [
    { verbs: ['run', 'run:detached'], valued: '-a --app -r --remote', joins: true, isRemote: true, changes: true },
  ],
  'fly flyctl': [{ verbs: ['ssh console'], valued: '-a --app', shell: '-C --command', isRemote: true }],
  gcloud: [{ verbs: ['compute ssh'], shell: '--command', skip: 1, joins: true, isRemote: true, changes: true }],
  vagrant: [{ verbs: ['ssh'], shell: '-c --command', isRemote: true }],
  ansible: [{ shell: '-a --args', isShellOnly: true, skip: 1, isRemote: true, changes: true }],
  adb: [{ verbs: ['shell'], valued: '-s -t', joins: true, isRemote: true }],
  'ddev lando sail': [{ verbs: ['exec'], changes: true }],
  planhold: [{ verbs: ['run'], valued: '--server --wait --worker', skip: 2, changes: true }],
});

export interface Unwrapped {
  wrapper: Wrapper;
  /** The wrapper's own options and operands. */
  own: Word[];
  inner: Word[];
}

function afterVerb(words: Word[], verb: string, valued?: string): number {
  let at = 0;
  for (const name of verb.split(' ').filter(Boolean)) {
    at = firstOperand(words, valued, at);
    if (words[at++]?.text !== name) return -1;
  }
  return at;
}

/** Wrappers whose own operands vary, so that only `--` says where the command begins. */
const ENDS_WITH_DASHES =
  /^(?:mise|rtx|doppler|op|infisical|dotenvx?|chamber|aws-vault|kubectl|oc|planhold|railway|gcloud)$/;

export function unwrap(program: string, words: Word[]): Unwrapped | undefined {
  if (program === 'wsl' && words[0]?.text === '--unregister') return undefined;
  for (const wrapper of WRAPPERS.get(program) ?? []) {
    const { verbs = [''], valued, skip = 0 } = wrapper;
    let at = Math.max(...verbs.map((verb) => afterVerb(words, verb, valued)));
    if (at === -1) continue;
    for (let skipped = 0; skipped < skip; skipped++) at = firstOperand(words, valued, at) + 1;
    const dashes = ENDS_WITH_DASHES.test(program) ? words.findIndex(({ text }) => text === '--') : -1;
    at = dashes === -1 ? firstOperand(words, valued, at) : dashes + 1;
    return { wrapper, own: words.slice(0, at), inner: words.slice(at) };
  }
  return undefined;
}
