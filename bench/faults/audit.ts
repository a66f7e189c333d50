// Reads every log with none of the rules' code, and holds it against what the clients were told.
import { verifyStore } from '../../src/store/verify.ts';

function auditPlan(events, complain) {
  const steps = new Map<string, any>(events[0].data.steps.map((step) => [step.uid, step]));
  const holds = new Set(['review']);
  const confirmed = new Map();
  const status = new Map();
  let irreversibleStarts = 0;
  for (const { type, data, seq } of events) {
    if (type === 'plan_revised') holds.add('review');
    if (type === 'review_decided') holds[data.decision === 'approve' ? 'delete' : 'add']('review');
    if (type === 'plan_paused') holds.add('pause');
    if (type === 'plan_blocked') holds.add('block');
    if (type === 'plan_resumed') holds.delete(data.hold);
    if (type === 'confirmation_given') confirmed.set(data.step, data.action);
    if (type === 'step_completed' || type === 'step_failed') status.set(data.step, type);
    if (type === 'step_failed') confirmed.delete(data.step);
    if (type !== 'step_started') continue;

    const { dependsOn, irreversible } = steps.get(data.step);
    if (holds.size > 0) complain(`event ${seq} starts a step under a hold`);
    if (dependsOn.some((uid) => status.get(uid) !== 'step_completed')) complain(`event ${seq} starts a step too early`);
    if ((status.get(data.step) ?? 'step_failed') !== 'step_failed') complain(`event ${seq} starts a step again`);
    if (irreversible && confirmed.get(data.step) !== data.action) complain(`event ${seq} has no unused confirmation`);
    confirmed.delete(data.step);
    status.set(data.step, type);
    irreversibleStarts += Number(irreversible);
  }
  return irreversibleStarts;
}

export async function audit(store, acknowledged) {
  const { plans, events: eventCount, breaks } = await verifyStore(store);
  const faults = breaks.map((broken) => JSON.stringify(broken));
  const recorded = new Map<string, string[]>();
  let irreversibleStarts = 0;
  for (const { id } of await store.db.selectFrom('plans').select('id').execute()) {
    const events = await store.events(id, 0, 1_000_000);
    irreversibleStarts += auditPlan(events, (fault) => faults.push(`${id}: ${fault}`));
    // A request and a decline each repeat the mark of the write that the next event records.
    for (const { data } of events.filter(({ type }) => !/^confirmation_(requested|declined)$/.test(type))) {
      const marks = [
        data.comment,
        data.worker,
        data.evidence,
        data.fields?.goal,
        data.id && data.fields.title,
        data.attempt !== undefined && data.reason,
      ];
      for (const mark of marks.filter((text) => /^mark-/.test(text)))
        recorded.set(mark, [...(recorded.get(mark) ?? []), id]);
    }
  }
  for (const [mark, places] of recorded) if (places.length > 1) faults.push(`${mark} is doubled`);
  for (const { plan, mark, mayBeNoChange } of acknowledged) {
    if (!mayBeNoChange && recorded.get(mark)?.[0] !== plan) faults.push(`${mark} of ${plan} is lost`);
  }
  return { plans, events: eventCount, irreversibleStarts, faults };
}
