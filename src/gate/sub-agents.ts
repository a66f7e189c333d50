// Rule 25: which sub-agent works on which step.
import { leafSteps } from '../plan/model/runs.ts';
import { isReady } from '../plan/model/status.ts';
import type { Judgement } from './judgement.ts';

/** Gives a new sub-agent the step that its label names, or else the only running one that has no worker. */
export function assignWorker(gate: Judgement, worker: string, label = ''): void {
  const steps = gate.governing.flatMap(({ state }) => leafSteps(state).map((step) => ({ ...step, state })));
  if (steps.some(({ run }) => run.worker === worker)) return;
  const running = steps.filter(({ run }) => run.status === 'in_progress' && run.worker === null);
  const ready = steps.filter(({ state, content }) => isReady(state, content.uid));
  const named = [...running, ...ready].find(({ content }) => [content.id, content.title].includes(label.trim()));
  const step = named ?? (running.length === 1 ? running[0] : undefined);
  if (step) gate.execute(step.state.id, { type: 'assign', step: step.content.uid, worker });
}

export function failWorker(gate: Judgement, worker: string, reason: string): void {
  for (const { id, state } of gate.governing) {
    const items = leafSteps(state).map(({ content, run }) => {
      const isLost = run.status === 'in_progress' && run.worker === worker;
      return { content: content.title, status: isLost ? ('failed' as const) : ('pending' as const), reason };
    });
    gate.execute(id, { type: 'progress', items, worker });
  }
}
