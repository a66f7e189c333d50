// Programs that the tests need and npm cannot supply.
import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { run } from './setup.mjs';

export function findOnPath(...names) {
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
export function installSystemPackages(packages) {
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
