// Exports a run as a page, a report, a pull request's text, a trace or its events.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { sourceIn, writeEventsFile } from '../../store/events-file.ts';
import { scriptHash, WEB_ROOT } from '../http/web-app.ts';
import { privateTextsOf } from '../plans/private-texts.ts';
import { EVERYTHING } from '../runs/recorder.ts';
import { pauseFor } from '../worker/in-turns.ts';
import { sizeOfPlan } from '../worker/rules.ts';
import { readLog, readLogOfJson } from './read-log.ts';
import { type RunServices, readRun } from './read-run.ts';
import { sizeOfRecord, WRITE_RECORD } from './record-jobs.ts';

async function readViewer(name: string): Promise<string> {
  return readFile(join(WEB_ROOT, '../viewer', name), 'utf8').catch(() => {
    throw new Problem('not_found', 'The viewer is not built. Run "npm run build".');
  });
}

/** The page's content security policy allows only the viewer's script, and no network request. */
async function recordPage(recordJson: string): Promise<string> {
  const [script, style] = await Promise.all([readViewer('viewer.js'), readViewer('viewer.css')]);
  const policy = `default-src 'none'; script-src ${scriptHash(script)}; style-src 'unsafe-inline'; font-src data:; img-src data: blob:; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="referrer" content="no-referrer">
<title>Planhold</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<div id="root"></div>
<noscript>This record of a run needs JavaScript, but no network.</noscript>
<script type="application/json" id="record">${recordJson}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}

async function eventsFile({ store }: RunServices, state: PlanState, code: boolean): Promise<string> {
  const { id, seq } = state;
  const events = await readLog(store, id, seq);
  await pauseFor(sizeOfPlan(state));
  const sources: Record<string, string> = {};
  for (const source of new Set(events.map(sourceIn)))
    if (source) sources[source] = (await store.source(id, source)) ?? '';
  // The calls are whole, because the log names them by hash.
  const calls = await store.activity.entries(id, { after: 0, limit: EVERYTHING });
  const changes = code
    ? { patches: Object.fromEntries(await store.changes.patches(id)), undos: await store.changes.undos(id) }
    : undefined;
  return writeEventsFile({ plan: id, seq, hash: events.at(-1)?.hash ?? '', sources, events, calls, changes });
}

export async function writeRecord(
  services: RunServices,
  state: PlanState,
  format: 'html' | 'report' | 'pr' | 'otlp' | 'events',
  { mask, code, url }: { mask: boolean; code: boolean; url: string },
): Promise<string> {
  if (format === 'events') return eventsFile(services, state, code);
  const events = await readLogOfJson(services.store, state.id, state.seq);
  const { cursor: _cursor, hasMore: _hasMore, ...run } = await readRun(services, state);
  const known = mask ? (await privateTextsOf(services, state)).known : undefined;
  const options = { format, known, code, url, now: Date.now() };
  const text = await services.jobs.run(sizeOfRecord(events, run), WRITE_RECORD, events, run, options);
  return format === 'html' ? recordPage(text) : text;
}
