import type { RunPage } from '../plan/api/run-record.ts';
import type { HiddenText, Share } from '../plan/api/sharing.ts';
import type { Digest, ImportedRun } from '../plan/api/transcripts.ts';
import type { Plan } from '../plan/model/schema.ts';
import type { SharedPage } from '../plan/record/masking.ts';
import type { Statistics } from '../plan/record/statistics.ts';
import { type PlanFilters, planRoute } from './api.ts';
import type { Connection } from './connection.ts';

type Hidden = { hidden: HiddenText[] };

/** Calls for notes, imports, statistics and share links. Importing and sharing are not retried. */
export class RecordsClient {
  private readonly connection: Connection;

  constructor({ connection }: { connection: Connection }) {
    this.connection = connection;
  }

  note(plan: string, text: string): Promise<Plan> {
    return this.connection.json({ method: 'POST', path: planRoute(plan, '/notes'), json: { text } });
  }

  import(file: string | Uint8Array): Promise<Plan> {
    return this.connection.json({ method: 'POST', path: '/imports', file, retryMs: 0 });
  }

  /** One run of an agent's transcript. Sending it again makes no second record. */
  importRun(digest: Digest): Promise<ImportedRun> {
    return this.connection.json({ method: 'POST', path: '/imports/transcript', json: digest, retryMs: 0 });
  }

  /** The observed run, a page at a time. `cursor` is from the page before. */
  run(plan: string, cursor?: string): Promise<RunPage> {
    return this.connection.json({
      method: 'GET',
      path: planRoute(plan, '/run'),
      query: { cursor: cursor || undefined },
    });
  }

  statistics(filters: PlanFilters = {}): Promise<Statistics> {
    return this.connection.json({ method: 'GET', path: '/statistics', query: { ...filters } });
  }

  share(plan: string, hours?: number): Promise<Share & { url: string }> {
    return this.connection.json({ method: 'POST', path: planRoute(plan, '/shares'), json: { hours }, retryMs: 0 });
  }

  async shares(plan: string): Promise<Share[]> {
    return (await this.connection.json<{ shares: Share[] }>({ method: 'GET', path: planRoute(plan, '/shares') }))
      .shares;
  }

  async unshare(plan: string, share: string): Promise<void> {
    await this.connection.text({ method: 'DELETE', path: planRoute(plan, `/shares/${encodeURIComponent(share)}`) });
  }

  async hiddenTexts(plan: string): Promise<HiddenText[]> {
    return (await this.connection.json<Hidden>({ method: 'GET', path: planRoute(plan, '/hidden') })).hidden;
  }

  /** Hides a text wherever the plan leaves masked. Resolves to all that are hidden. */
  async hideText(plan: string, text: string): Promise<HiddenText[]> {
    return (await this.connection.json<Hidden>({ method: 'POST', path: planRoute(plan, '/hidden'), json: { text } }))
      .hidden;
  }

  async showText(plan: string, id: string): Promise<HiddenText[]> {
    const path = planRoute(plan, `/hidden/${encodeURIComponent(id)}`);
    return (await this.connection.json<Hidden>({ method: 'DELETE', path })).hidden;
  }

  /** What `shared` would give a guest. */
  masked(plan: string, after: number, cursor?: string): Promise<SharedPage> {
    return this.connection.json({ method: 'GET', path: planRoute(plan, '/masked'), query: { after, cursor } });
  }

  /**
   * For a client whose token is a link's secret. `wait` is how many seconds to wait for an event past `after`.
   * With a `cursor`, at first "0", the answer has the observed run too.
   */
  shared(
    after: number,
    signal?: AbortSignal,
    wait?: number,
    cursor?: string,
    maskVersion?: string,
  ): Promise<SharedPage> {
    return this.connection.json({
      method: 'GET',
      path: '/shared',
      query: { after, wait, cursor, maskVersion },
      signal,
    });
  }
}
