// The baseline for step calls: a Fastify route that makes one durable SQLite insert, and does nothing else.
import { join } from 'node:path';
import fastify from 'fastify';

const Database = process.getBuiltinModule('node:sqlite')?.DatabaseSync ?? (await import('better-sqlite3')).default;
const db = new Database(join(process.env.PLANHOLD_HOME, 'bare.db'));
db.exec('pragma journal_mode = wal; pragma synchronous = full; create table calls (step text, body text)');
const insert = db.prepare('insert into calls values (?, ?)');

const app = fastify();
app.post('/api/v1/plans/:id/steps/:step/:verb', async ({ params, body }) => {
  insert.run(params.step, JSON.stringify(body));
  return { ok: true };
});
console.log(JSON.stringify({ url: await app.listen({ host: '127.0.0.1', port: 0 }) }));
