// Rule 23: an agent's own to-do list. It moves any plan, and is itself the plan only where there is no other.
import { readPlan } from '../formats/index.ts';
import type { GateEvent, Todo } from '../plan/api/gate.ts';
import { isConflict, type Problem } from '../plan/model/problem.ts';
import type { Depth } from '../plan/model/schema.ts';
import { sha256Hex } from '../plan/text/hash.ts';
import { clipped } from '../plan/text/wording.ts';
import type { Judgement } from './judgement.ts';
import { adopt } from './plans.ts';

function merged(list: Todo[], changes: Todo[]): Todo[] {
  const byId = new Map(list.map((todo) => [todo.id, todo]));
  for (const change of changes) byId.set(change.id, { ...byId.get(change.id), ...change });
  return [...byId.values()];
}

function fileOf(title: string, todos: Todo[]): string {
  return JSON.stringify({ title, todos: todos.map((todo) => ({ content: todo.title })) }, null, 2);
}

/** Revises a plan from a list. A list that rewrites finished work leaves the plan as it was; the refusal is returned. */
export function reviseFromList(gate: Judgement, id: string, text: string, depth?: Depth): Problem | undefined {
  try {
    gate.execute(id, { type: 'revise', draft: readPlan(text), hash: sha256Hex(text), depth, byKey: true }, text);
    return undefined;
  } catch (error) {
    if (isConflict(error)) return error;
    throw error;
  }
}

function planFromTodos(gate: Judgement, todos: Todo[]): void {
  const open = todos.filter(({ status }) => status !== 'completed');
  const plan = gate.governing.at(-1);
  if (!plan && open[0]) {
    const text = fileOf(clipped(`To do: ${open[0].title}`, 120), open);
    adopt(gate, gate.create(text, { draft: readPlan(text) }), 'todos');
  } else if (plan?.origin === 'todos' && !plan.state.outcome && todos.length > 0) {
    const { fields, steps } = plan.state.content;
    const known = new Set(steps.map(({ title }) => title));
    const listed = todos.filter(({ title = '', status }) => status !== 'completed' || known.has(title));
    reviseFromList(gate, plan.id, fileOf(fields.title, listed));
  }
}

export function followTodos(gate: Judgement, { todos: sent, merge }: GateEvent & { type: 'todos' }): void {
  const { conversation } = gate;
  // A sub-agent's own list is about its own part, so it only moves steps.
  const isAgents = gate.request.worker === undefined;
  const all = merge ? merged(conversation.todos ?? [], sent) : sent;
  if (isAgents || merge) conversation.todos = all;
  const todos = all.filter(({ title, status }) => title?.trim() && status !== 'cancelled');
  if (isAgents) planFromTodos(gate, todos);
  for (const { id } of gate.governing) gate.execute(id, { type: 'todos', todos });
}
