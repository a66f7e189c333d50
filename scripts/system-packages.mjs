// Programs that the tests need and npm cannot supply.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

function findOnPath(...names) {
  const candidates = names.flatMap((name) =>
    (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)),
  );
  return candidates.find((path) => {
    try {
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

/** Installs Debian packages if that needs no password. One shell runs both commands, as Node is blocked meanwhile. */
export async function installSystemPackages(packages) {
  if (packages.length === 0) return;
  console.error(`Installing ${packages.join(', ')}…`);
  const script =
    'apt-get -qq update; DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "$@"';
  const [program, ...args] = [
    ...(process.getuid?.() === 0 ? [] : ['sudo', '-n']),
    'sh',
    '-c',
    script,
    'sh',
    ...packages,
  ];
  await once(spawn(program, args, { stdio: ['ignore', 'ignore', 2] }), 'close').catch(console.error);
}

/** The packages to install; none without apt-get. A program that stays missing fails the tests that need it. */
export function missingSystemPackages() {
  if (!findOnPath('apt-get')) return [];
  const hasChromium = process.env.PLANHOLD_CHROMIUM || findOnPath('chromium', 'chromium-browser', 'google-chrome');
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const hasPostgres =
    findOnPath('initdb') || versions.some((version) => existsSync(join(DEBIAN_POSTGRES, version, 'bin/initdb')));
  return [
    ...(hasChromium ? [] : ['chromium', 'fonts-dejavu-core']),
    ...(hasPostgres ? [] : ['postgresql']),
    ...(findOnPath('nginx') || existsSync('/usr/sbin/nginx') ? [] : ['nginx-light']),
    ...(findOnPath('pgbouncer') || existsSync('/usr/sbin/pgbouncer') ? [] : ['pgbouncer']),
  ];
}
