import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Planner } from '../plan/api/planning.ts';
import type { StoryName } from '../plan/record/demo-project.ts';
import type { Store } from '../store/store.ts';
import type { Access } from './access.ts';
import type { OidcSettings } from './oidc.ts';
import type { Courier } from './outbox/courier.ts';
import type { Peers } from './peers.ts';
import type { PlanLog } from './plan-log.ts';
import type { Plans } from './plans.ts';
import type { PolicyBook } from './policy-book.ts';
import type { PresenceBoard } from './presence.ts';
import type { WaitingRoom } from './waiting.ts';

/** What the server cannot import, and is handed by the command that starts it. */
export interface Extensions {
  planner?: Planner;
  /** Sets the sample agent going, and resolves with the id of its plan. */
  startDemo?: (story: StoryName) => Promise<string>;
  /** Answers an MCP request, acting with this token. */
  answerMcp?: (request: Request, body: unknown, token: string) => Promise<Response>;
}

/** What routes work with. */
export interface Services extends Extensions {
  store: Store;
  storeId: string;
  access: Access;
  log: PlanLog;
  plans: Plans;
  presence: PresenceBoard;
  waiting: WaitingRoom;
  policies: PolicyBook;
  peers: Peers;
  courier: Courier;
  oidc?: OidcSettings;
  publicUrl?: string;
}

export type Api = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;
