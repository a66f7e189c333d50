// A real PostgreSQL cluster of its own, on loopback. Where none is installed this throws: the tests fail.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import pg from 'pg';

const DEBIAN = '/usr/lib/postgresql';

function program(name) {
  const versions = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, 'bin')) : [];
  const found = [...(process.env.PATH ?? '').split(delimiter), ...versions].find((folder) =>
    existsSync(join(folder, 'initdb')),
  );
  if (!found) throw new Error('No PostgreSQL server is installed. Put its initdb on PATH.');
  return join(found, name);
}

/** PostgreSQL refuses to run as root. */
export function clusterOwner() {
  if (process.getuid?.() !== 0) return undefined;
  const [uid, gid] = ['-u', '-g'].map((flag) => Number(execFileSync('id', [flag, 'nobody'])));
  return { uid: uid!, gid: gid! };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function startPostgres() {
  const folder = mkdtempSync(join(tmpdir(), 'planhold-pg-'));
  const owner = clusterOwner();
  if (owner) chownSync(folder, owner.uid, owner.gid);
  const data = join(folder, 'data');
  const port = await freePort();
  const run = (name, ...args) =>
    execFileSync(program(name), ['-D', data, ...args], { ...owner, cwd: folder, stdio: 'ignore' });
  const start = () => run('pg_ctl', 'start', '-l', join(folder, 'log'), '-o', `-p ${port} -h 127.0.0.1 -k ""`);
  const crash = () => run('pg_ctl', 'stop', '-m', 'immediate');
  run('initdb', '-U', 'planhold', '-A', 'trust', '-E', 'UTF8', '--locale', 'C', '--no-sync');
  start();

  const urlOf = (name) => `postgres://planhold:hidden-password@127.0.0.1:${port}/${name}`;
  const query = async (text, url = urlOf('postgres')) => {
    const client = new pg.Client(url);
    await client.connect();
    return client.query(text).finally(() => client.end());
  };
  let databases = 0;
  return {
    start,
    crash,
    query,
    async newDatabase(options = '') {
      databases += 1;
      const name = `test${databases}`;
      await query(`create database ${name} ${options}`);
      return urlOf(name);
    },
    async askForPassword(name) {
      const rules = join(data, 'pg_hba.conf');
      writeFileSync(rules, `host ${name} all all scram-sha-256\n${readFileSync(rules, 'utf8')}`);
      await query('select pg_reload_conf()');
    },
    remove() {
      if (existsSync(join(data, 'postmaster.pid'))) crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
