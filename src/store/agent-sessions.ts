// Which plan holds each of an agent's conversations.
import type { Todo } from '../plan/api/gate.ts';
import { Repository } from './tables.ts';

export interface TitledPlan {
  id: string;
  /** A hash of the agent's title, so that deleting the plan leaves none of its text here. */
  name: string;
  /** The uid of the irreversible step that the agent has in progress. */
  announced?: string;
}

export interface AgentSession {
  /** In place of `plan`, where the conversation has several. */
  titled?: TitledPlan[];
  /** One of the titled plans was rejected or cancelled, so the next one starts in review. */
  mustReview?: boolean;
  /** The last titled plan that the agent was allowed to cancel. It may create that one again. */
  dropped?: string;
  plan?: string;
  /** Where that plan came from, if the gate itself made it. */
  origin?: 'plan' | 'todos';
  /** The user has sent a prompt since the plan was rejected or cancelled. */
  released?: boolean;
  promptedAt?: string;
  todos?: Todo[];
  /** A reviewer's comment on a confirmed call outside any plan. It is kept until the model has received it. */
  note?: string;
}

export class AgentSessions extends Repository {
  async find(id: string): Promise<AgentSession> {
    return JSON.parse((await this.body(id)) ?? '{}');
  }

  /** Retries after a conflicting write, as hooks run concurrently and on several servers. */
  async update(id: string, change: (session: AgentSession) => AgentSession): Promise<AgentSession> {
    for (;;) {
      const before = await this.body(id);
      const session = change(JSON.parse(before ?? '{}'));
      const row = { plan_id: session.plan ?? null, body: JSON.stringify(session) };
      if (row.body === before) return session;
      const { numInsertedOrUpdatedRows } = await this.db
        .insertInto('agent_sessions')
        .values({ id, ...row })
        .onConflict((conflict) =>
          conflict
            .column('id')
            .doUpdateSet(row)
            .where('agent_sessions.body', '=', before ?? ''),
        )
        .executeTakeFirst();
      if (numInsertedOrUpdatedRows) return session;
    }
  }

  private async body(id: string): Promise<string | undefined> {
    return (await this.db.selectFrom('agent_sessions').select('body').where('id', '=', id).executeTakeFirst())?.body;
  }
}
