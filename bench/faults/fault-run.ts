// Kills servers under load, fills their disk and crashes their database, and then audits the store.
import { chownSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Planhold } from '../../e2e/harness/planhold.ts';
import { PlanholdClient } from '../../src/client/index.ts';
import { openStore } from '../../src/store/store.ts';
import { clusterOwner, startPostgres } from '../../src/store/testing/postgres.ts';
import { audit } from './audit.ts';
import { Crowd, seeded } from './crowd.ts';
import { auditHooked } from './hooked-audit.ts';
import { HookedCrowd } from './hooked-crowd.ts';
import { mountSmallDisk } from './small-disk.ts';
import { PATIENCE_MS, until } from './until.ts';

/** Only the tables go on the small disk: PostgreSQL itself shuts down when its own log cannot be written. */
async function databaseOn(postgres, disk) {
  if (!disk) return postgres.newDatabase();
  const folder = join(disk.path, 'tables');
  const { uid, gid } = clusterOwner()!;
  mkdirSync(folder);
  chownSync(folder, uid, gid);
  await postgres.query(`create tablespace small location '${folder}'`);
  return postgres.newDatabase('tablespace small');
}

export async function faultRun({ dialect, kills, seed, withFullDisk, onKill = (_count: number) => {} }) {
  const random = seeded(seed);
  const disk = withFullDisk ? mountSmallDisk() : undefined;
  const postgres = dialect === 'postgres' ? await startPostgres() : undefined;
  const servers = postgres ? [new Planhold(), new Planhold()] : [new Planhold()];
  const location = {
    data: join(disk?.path ?? servers[0]!.home, 'data'),
    database: postgres && (await databaseOn(postgres, disk)),
  };
  const start = (server) => server.start(postgres ? ['--database', location.database] : ['--data', location.data]);
  let crowd: Crowd | undefined;
  let hooked: HookedCrowd | undefined;
  try {
    for (const server of servers) await start(server);
    // Each try goes to another server, as through a proxy. They share the caller, and so its idempotency keys.
    const clientFor = (role, at) => {
      let turn = at;
      const endpoint = () => {
        const server = servers[turn++ % servers.length]!;
        return { url: server.url, token: server[`${role}Token`] };
      };
      return new PlanholdClient({ ...endpoint(), relocate: async () => endpoint(), retryMs: PATIENCE_MS });
    };
    crowd = new Crowd(clientFor, seed);
    hooked = new HookedCrowd(servers, (at) => clientFor('reviewer', at), seed);
    const { acknowledged } = crowd;
    const workGoesOn = (more) => {
      const goal = acknowledged.length + more;
      return until('work goes on', () => acknowledged.length >= goal);
    };
    const aimedKills = { call: 0, result: 0, undo: 0 };
    const outages: Record<string, string> = {};
    const outage = async (name, begin, end) => {
      await workGoesOn(20);
      begin();
      const probe = new PlanholdClient({ url: servers[0]!.url, token: servers[0]!.agentToken });
      await until(`a 503 while ${name}`, async () => {
        const refusal: any = await probe
          .submit(`1. Probe ${name}\n\n${crypto.randomUUID().repeat(9000)}`, { depth: 'deep' })
          .catch((error) => error);
        outages[name] = refusal.message;
        return refusal.status === 503;
      });
      await sleep(1000);
      end();
      await workGoesOn(20);
    };

    for (let kill = 0; kill < kills; kill += 1) {
      if (kill === kills >> 1 && disk) await outage('the disk is full', disk.fill, disk.free);
      if (kill === kills >> 1 && postgres) await outage('the database is down', postgres.crash, postgres.start);
      await workGoesOn(10 + random(60));
      // Every other kill is aimed at a hooked agent's work. A hook takes a while to start; an undo is writing already.
      const moment = kill % 2 === 1 ? await hooked.nextMoment() : undefined;
      if (moment) aimedKills[moment] += 1;
      await sleep(random(moment === 'undo' ? 10 : moment ? 500 : 30));
      const victim = servers[random(servers.length)]!;
      await victim.kill();
      await start(victim);
      onKill(kill + 1);
    }
    await workGoesOn(100);
    await crowd.stop();
    await hooked.stop();

    const store = await openStore(location);
    const audits = Promise.all([audit(store, acknowledged), auditHooked(store, hooked.runs)]);
    const [ofLogs, ofHooks] = await audits.finally(() => store.close());
    const faults = [...ofLogs.faults, ...ofHooks.faults, ...crowd.surprises];
    return { ...ofLogs, acknowledged: acknowledged.length, ...ofHooks, aimedKills, outages, faults };
  } finally {
    await crowd?.stop();
    await hooked?.stop();
    for (const server of servers) await server.dispose();
    postgres?.remove();
    disk?.remove();
  }
}
