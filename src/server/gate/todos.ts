// An agent's own to-do list (rule 23). It moves any plan, and is itself the plan only where there is no other.
import { readPlan } from '../../formats/index.ts';
import type { GateEvent, Todo } from '../../plan/api/gate.ts';
import { isConflict } from '../../plan/model/problem.ts';
import { clipped } from '../../plan/text/wording.ts';
import { sha256 } from '../../store/chain.ts';
import type { Conversation } from './conversation.ts';

function merged(list: Todo[], changes: Todo[]): Todo[] {
  const byId = new Map(list.map((todo) => [todo.id, todo]));
  for (const change of changes) byId.set(change.id, { ...byId.get(change.id), ...change });
  return [...byId.values()];
}

function fileOf(title: string, todos: Todo[]): string {
  return JSON.stringify({ title, todos: todos.map((todo) => ({ content: todo.title })) }, null, 2);
}

export async function followTodos(conversation: Conversation, event: GateEvent & { type: 'todos' }): Promise<void> {
  // A sub-agent's list is about its own part, so it only moves steps.
  const isOwn = conversation.terms.worker === undefined;
  if (isOwn || event.merge) {
    await conversation.remember(({ todos = [] }) => ({
      todos: event.merge ? merged(todos, event.todos) : event.todos,
    }));
  }
  const all = isOwn || event.merge ? (conversation.session.todos ?? []) : event.todos;
  const todos = all.filter(({ title, status }) => title?.trim() && status !== 'cancelled');
  const open = todos.filter(({ status }) => status !== 'completed');
  const { held, plan: last, session } = conversation;

  if (isOwn && !held && open[0]) {
    const text = fileOf(clipped(`To do: ${open[0].title}`, 120), open);
    const key = `todos:${conversation.id.slice(0, 16)}:${last?.id ?? ''}`;
    await conversation.adopt(await conversation.submit(text, { key }), 'todos');
  } else if (isOwn && held && !held.outcome && session.origin === 'todos' && todos.length > 0) {
    const known = new Set(held.content.steps.map(({ title }) => title));
    const listed = todos.filter(({ title = '', status }) => status !== 'completed' || known.has(title));
    const text = fileOf(held.content.fields.title, listed);
    const revision = { type: 'revise', draft: readPlan(text), hash: sha256(text), byKey: true } as const;
    await conversation.execute(held.id, revision, text).catch((error) => {
      // A list that rewrites finished work leaves the plan as it was, and still moves it.
      if (!isConflict(error)) throw error;
    });
  }
  const plan = conversation.held;
  if (plan) conversation.plan = await conversation.execute(plan.id, { type: 'todos', todos });
}
