// Agents and reviewers who keep working through faults, and note everything that the server acknowledged.
import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { PlanholdError } from '../../src/client/index.ts';

export function seeded(seed) {
  let state = (seed * 7919 + 1) % 2147483647;
  return (below) => {
    state = (state * 48271) % 2147483647;
    return Math.floor((state / 2147483647) * below);
  };
}

const STEPS = [
  { id: '1', title: 'Take a copy', dependsOn: [] },
  { id: '2', title: 'Check the copy', dependsOn: ['1'] },
  { id: '3', title: 'Replace the original', dependsOn: ['2'], irreversible: true },
  { id: '4', title: 'Write the notice', dependsOn: [] },
  { id: '5', title: 'Send the notice', dependsOn: ['3', '4'], irreversible: true },
];

export class Crowd {
  /** Each write carries a mark of its own, by which the audit finds it in the log. */
  readonly acknowledged: { plan: string; mark: string; mayBeNoChange: boolean }[] = [];
  readonly surprises: string[] = [];
  private readonly stopping = new AbortController();
  private readonly members: Promise<void>[] = [];
  private marks = 0;

  constructor(clientFor, seed) {
    setMaxListeners(0, this.stopping.signal);
    for (let at = 0; at < 20; at += 1) this.join(this.agent(clientFor('agent', at), seeded(seed + at)));
    for (let at = 0; at < 3; at += 1) this.join(this.reviewer(clientFor('reviewer', at), seeded(seed + 100 + at)));
  }

  async stop() {
    this.stopping.abort();
    await Promise.all(this.members);
  }

  private join(turn) {
    const work = async () => {
      while (!this.stopping.signal.aborted) {
        await turn().catch((error) => {
          const isRefusal = error instanceof PlanholdError && error.status === 409;
          if (!isRefusal && !this.stopping.signal.aborted) this.surprises.push(String(error));
        });
        await sleep(40);
      }
    };
    this.members.push(work());
  }

  private async write(plan, send, mayBeNoChange = false) {
    this.marks += 1;
    const mark = `mark-${this.marks}-`;
    const answer = await send(mark);
    this.acknowledged.push({ plan: plan ?? answer.id, mark, mayBeNoChange });
    return answer;
  }

  private agent(client, random) {
    const { signal } = this.stopping;
    let plan;
    return async () => {
      plan ??= (
        await this.write(undefined, (title) => client.submit(JSON.stringify({ title, depth: 'deep', steps: STEPS })))
      ).id;
      const next = await client.next(plan, { wait: random(4) && 1, signal });
      if (next.action === 'done' || next.action === 'stop') {
        plan = undefined;
        return;
      }
      if (next.action === 'revise' || random(40) === 0) {
        await this.write(plan, (goal) => client.revise(plan, JSON.stringify({ goal, steps: STEPS })));
        return;
      }
      // With nothing ready it tries a step anyway, as a careless agent would.
      const { id } = next.steps[0] ?? next.failed[0] ?? STEPS[random(STEPS.length)]!;
      const action = `run ${id}${random(10) ? '' : ' --force'}`;
      const wait = next.action === 'wait' ? 0 : 1;
      const { attempt } = await this.write(plan, (worker) => client.start(plan, id, { action, worker, wait }));
      if (random(10)) await this.write(plan, (evidence) => client.complete(plan, id, { evidence, attempt }));
      else await this.write(plan, (reason) => client.fail(plan, id, { reason, attempt }));
    };
  }

  private reviewer(client, random) {
    return async () => {
      const { plans } = await client.list({ section: random(10) ? 'waiting' : 'running' });
      const { id, revision, asks = [], status, enforcedBy } = plans[random(plans.length)] ?? {};
      // A hooked agent has a reviewer of its own.
      if (!id || enforcedBy) return;
      if (status === 'paused' || status === 'blocked') {
        await this.write(id, (comment) => client.resume(id, { comment }));
      } else if (asks.length === 0) {
        await this.write(id, (comment) => client.pause(id, comment), true);
        await sleep(random(100));
        await this.write(id, (comment) => client.resume(id, { comment }));
      } else if (asks[0].kind === 'review') {
        const decision = ['reject', 'request_changes'][random(20)] ?? 'approve';
        await this.write(id, (comment) => client.review(id, { revision, decision, comment }));
      } else {
        const step = (await client.plan(id)).steps.find((one) => one.id === asks[0].step);
        const answer = { fingerprint: step.fingerprint, decision: random(10) ? 'confirm' : 'decline' };
        // Another reviewer may have confirmed first, which leaves nothing to record.
        await this.write(
          id,
          (comment) => client.confirm(id, step.id, { ...answer, comment }),
          answer.decision === 'confirm',
        );
      }
    };
  }
}
