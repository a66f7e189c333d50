// Checks each plan's hash chain against its stored bytes, and the texts that its events name.
import { hashOfEntries } from '../plan/api/activity.ts';
import type { PlanEvent } from '../plan/events/events.ts';
import { linkHash, sha256 } from './chain.ts';
import type { Store } from './store.ts';

export interface Break {
  plan: string;
  /** The first event that was changed or removed. */
  seq: number;
  cause: string;
}

export interface ChainLink {
  seq: number;
  body: string;
  hash: string;
}

/** Follows one plan's chain, a link at a time. */
export class ChainCheck {
  readonly plan: string;
  seq = 0;
  hash: string;
  broken: Break | undefined;

  constructor(plan: string) {
    this.plan = plan;
    this.hash = plan;
  }

  follow(link: ChainLink): void {
    if (this.broken) return;
    if (link.seq !== this.seq + 1) this.breakAt(this.seq + 1, 'was removed');
    else if (link.hash !== linkHash(this.hash, link.body)) this.breakAt(link.seq, 'was changed');
    else Object.assign(this, { seq: link.seq, hash: link.hash });
  }

  /** Compares with the separately stored head, which detects a truncated chain. */
  endAt(head: Pick<ChainLink, 'seq' | 'hash'>): void {
    if (head.seq > this.seq) this.breakAt(this.seq + 1, 'was removed');
    else if (head.hash !== this.hash) this.breakAt(this.seq, 'is not the last event that was recorded');
  }

  breakAt(seq: number, cause: string): void {
    this.broken ??= { plan: this.plan, seq, cause };
  }
}

const ROWS_PER_READ = 1000;

async function isSealIntact(store: Store, plan: string, { type, data }: PlanEvent): Promise<boolean> {
  if (type !== 'activity_sealed') return true;
  const { after, upTo, hash } = data;
  const entries = await store.activity.entries(plan, { after, upTo, limit: upTo - after });
  return hashOfEntries(entries) === hash;
}

async function verifyPlan(store: Store, head: { id: string; seq: number; hash: string }): Promise<ChainCheck> {
  const check = new ChainCheck(head.id);
  const events = store.db.selectFrom('events').select(['seq', 'body', 'hash']).where('plan_id', '=', head.id);
  // Stop at the head that was read: a running server may have appended more since.
  for (let more = true; more && !check.broken; ) {
    const links = await events
      .where('seq', '>', check.seq)
      .where('seq', '<=', head.seq)
      .orderBy('seq')
      .limit(ROWS_PER_READ)
      .execute();
    for (const link of links) {
      check.follow(link);
      if (
        !check.broken &&
        link.body.includes('"activity_sealed"') &&
        !(await isSealIntact(store, head.id, JSON.parse(link.body)))
      ) {
        check.breakAt(link.seq, 'names calls that were changed or removed');
      }
      const mayNameSource = !check.broken && link.body.includes('"source"');
      const hash = mayNameSource ? JSON.parse(link.body).data.source?.hash : undefined;
      const text = hash && (await store.source(head.id, hash));
      if (hash && sha256(text ?? '') !== hash) check.breakAt(link.seq, 'names a text that was changed or removed');
    }
    more = links.length === ROWS_PER_READ;
  }
  check.endAt(head);
  return check;
}

export async function verifyStore(store: Store): Promise<{ plans: number; events: number; breaks: Break[] }> {
  const result = { plans: 0, events: 0, breaks: [] as Break[] };
  const plans = store.db.selectFrom('plans').select(['id', 'seq', 'hash']).orderBy('id').limit(ROWS_PER_READ);
  for (let after: string | undefined = ''; after !== undefined; ) {
    const heads: { id: string; seq: number; hash: string }[] = await plans.where('id', '>', after).execute();
    for (const head of heads) {
      const { seq, broken } = await verifyPlan(store, head);
      result.plans += 1;
      result.events += seq;
      if (broken) result.breaks.push(broken);
    }
    after = heads.at(-1)?.id;
  }
  const headless = await store.db
    .selectFrom('events')
    .select('plan_id')
    .distinct()
    .where(({ not, exists, selectFrom }) =>
      not(exists(selectFrom('plans').select('id').whereRef('id', '=', 'plan_id'))),
    )
    .execute();
  for (const { plan_id: plan } of headless)
    result.breaks.push({ plan, seq: 1, cause: 'belongs to a plan whose entry was removed' });
  return result;
}
