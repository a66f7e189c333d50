// Which plan holds each of an agent's conversations.
import type { Todo } from '../plan/api/gate.ts';
import type { Database } from './tables.ts';

export interface TitledPlan {
  id: string;
  /** A hash of the agent's title, so that no text outlives the plan's deletion. */
  name: string;
  /** The uid of the irreversible step that the agent has in progress. */
  announced?: string;
}

export interface AgentSession {
  /** In place of `plan`, where the conversation has several. */
  titled?: TitledPlan[];
  /** One of those was rejected or cancelled, so the next begins in review. */
  mustReview?: boolean;
  /** The last of those that the agent was free to cancel, and may make again. */
  dropped?: string;
  plan?: string;
  /** Where that plan came from, if the gate itself made it. */
  origin?: 'plan' | 'todos';
  /** The user has spoken since the plan was rejected or cancelled. */
  released?: boolean;
  promptedAt?: string;
  todos?: Todo[];
  /** What a reviewer wrote with the confirmation of a call outside any plan, until the model has it. */
  note?: string;
}

export class AgentSessions {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async find(id: string): Promise<AgentSession> {
    return JSON.parse((await this.body(id)) ?? '{}');
  }

  /** Hooks run side by side, and on several servers, so a write that lost a race is made again. */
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
