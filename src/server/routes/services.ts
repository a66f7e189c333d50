import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Planner } from '../../plan/api/planning.ts';
import type { StoryName } from '../../plan/record/demo-project.ts';
import type { Access } from '../auth/access.ts';
import type { OidcSettings } from '../auth/oidc.ts';
import type { Peers } from '../live/peers.ts';
import type { PresenceBoard } from '../live/presence.ts';
import type { WaitingRoom } from '../live/waiting.ts';
import type { OutboxWorker } from '../outbox/worker.ts';
import type { PlanServices } from '../plans/services.ts';

/** What the server cannot import, and is handed by the command that starts it. */
export interface Extensions {
  planner?: Planner;
  /** Sets the sample agent going, and resolves with the id of its plan. */
  startDemo?: (story: StoryName) => Promise<string>;
  /** Answers an MCP request, acting with this token. */
  answerMcp?: (request: Request, body: unknown, token: string) => Promise<Response>;
}

/** What routes work with. */
export interface Services extends PlanServices, Extensions {
  storeId: string;
  access: Access;
  presence: PresenceBoard;
  waiting: WaitingRoom;
  peers: Peers;
  courier: OutboxWorker;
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
