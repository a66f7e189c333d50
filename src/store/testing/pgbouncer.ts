// A real PgBouncer in session mode, on loopback. Where none is installed this throws: the tests fail.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { clusterOwner, freePort } from './postgres.ts';

/** Gives the address of the same database through it. */
export async function startPgBouncer(database: string, folder: string) {
  const url = new URL(database);
  const [settings, users, port] = [join(folder, 'pgbouncer.ini'), join(folder, 'users.txt'), await freePort()];
  chmodSync(folder, 0o755);
  writeFileSync(users, `"${url.username}" "${url.password}"\n`);
  writeFileSync(
    settings,
    `[databases]
* = host=127.0.0.1 port=${url.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = ${users}
pool_mode = session
`,
  );
  const env = { PATH: `${process.env.PATH}${delimiter}/usr/sbin` };
  const child = spawn('pgbouncer', [settings], { ...clusterOwner(), env, stdio: ['ignore', 'ignore', 'pipe'] });
  await once(child, 'spawn');
  await new Promise((resolve, reject) => {
    createInterface(child.stderr).on('line', (line) => line.includes('process up') && resolve(line));
    child.on('exit', () => reject(new Error('PgBouncer did not start.')));
  });
  url.port = String(port);
  return { url: url.href, stop: () => void child.kill('SIGKILL') };
}
