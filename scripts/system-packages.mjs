// Programs that the tests need and npm cannot supply.
import { accessSync, constants, existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './setup.mjs';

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

/** Installs Debian packages where that needs no password, and says whether it did. */
function installSystemPackages(packages) {
  if (!findOnPath('apt-get')) return false;
  const asRoot = process.getuid?.() === 0 ? [] : ['sudo', '-n'];
  const apt = (...args) => {
    const [program, ...rest] = [...asRoot, 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get', '-qq', ...args];
    return run(program, rest, { stdio: ['ignore', 'ignore', 2] });
  };
  console.error(`Installing ${packages.join(', ')}…`);
  apt('update');
  return apt('install', '-y', '--no-install-recommends', ...packages);
}

/** A program that stays missing fails the tests that need it. */
export function installMissingPrograms() {
  const hasChromium = process.env.PLANHOLD_CHROMIUM || findOnPath('chromium', 'chromium-browser', 'google-chrome');
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const hasPostgres =
    findOnPath('initdb') || versions.some((version) => existsSync(join(DEBIAN_POSTGRES, version, 'bin/initdb')));
  const missing = [
    ...(hasChromium ? [] : ['chromium', 'fonts-dejavu-core']),
    ...(hasPostgres ? [] : ['postgresql']),
    ...(findOnPath('nginx') || existsSync('/usr/sbin/nginx') ? [] : ['nginx-light']),
  ];
  if (missing.length > 0) installSystemPackages(missing);
}
