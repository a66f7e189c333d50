// Exports a run as a page, a report, a trace or its events.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Problem } from '../../plan/model/problem.ts';
import type { PlanState } from '../../plan/model/state.ts';
import { maskedRecord, type SharedRecord } from '../../plan/record/masking.ts';
import { traceOf } from '../../plan/record/otlp.ts';
import { Recording } from '../../plan/record/recording.ts';
import { reportMarkdown } from '../../plan/record/report-markdown.ts';
import { sourceIn, writeEventsFile } from '../../store/events-file.ts';
import type { Store } from '../../store/store.ts';
import { scriptHash, WEB_ROOT } from '../http/web-app.ts';
import { readLog } from './read-log.ts';

async function readViewer(name: string): Promise<string> {
  return readFile(join(WEB_ROOT, '../viewer', name), 'utf8').catch(() => {
    throw new Problem('not_found', 'The viewer is not built. Run "npm run build".');
  });
}

/** The page's content security policy allows only the viewer's script, and no network request. */
async function recordPage(record: SharedRecord): Promise<string> {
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
<script type="application/json" id="record">${JSON.stringify(record).replaceAll('<', '\\u003c')}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}

export async function writeRecord(
  store: Store,
  { id, seq }: PlanState,
  format: 'html' | 'report' | 'otlp' | 'events',
  mask: boolean,
): Promise<string> {
  const events = await readLog(store, id, seq);
  if (format === 'events') {
    const sources: Record<string, string> = {};
    for (const source of new Set(events.map(sourceIn)))
      if (source) sources[source] = (await store.source(id, source)) ?? '';
    return writeEventsFile({ plan: id, seq, hash: events.at(-1)?.hash ?? '', sources, events });
  }
  const record = mask ? maskedRecord(events) : { events, masked: null };
  if (format === 'html') return recordPage(record);
  const recording = new Recording(record.events);
  return format === 'report'
    ? reportMarkdown(recording, record.masked)
    : `${JSON.stringify(traceOf(recording, record))}\n`;
}
