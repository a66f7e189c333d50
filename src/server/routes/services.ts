import type {
  FastifyBaseLogger,
  FastifyInstance,
  RawReplyDefaultExpression,
  RawRequestDefaultExpression,
  RawServerDefault,
} from 'fastify';
import type { ZodTypeProvider } from 'fastify-type-provider-zod';
import type { Planner } from '../../plan/api/planning.ts';
import type { DemoName } from '../../plan/record/demo-project.ts';
import type { Access } from '../auth/access.ts';
import type { OidcSettings } from '../auth/oidc.ts';
import type { PageOpener } from '../live/page-opener.ts';
import type { Peers } from '../live/peers.ts';
import type { PresenceTracker } from '../live/presence.ts';
import type { PlanWaiters } from '../live/waiting.ts';
import type { OutboxWorker } from '../outbox/worker.ts';
import type { PlanServices } from '../plans/services.ts';
import type { RunRecorder } from '../runs/recorder.ts';
import type { HasUndoBegun, UndoHere } from '../runs/undos.ts';

/** Parts that the server may not import. The command that starts it passes them in. */
export interface Extensions {
  planner?: Planner;
  /** Names the agents whose hooks are set up on this machine. */
  connectedAgents?: () => Promise<string[]>;
  /** Starts the sample agent, and returns the id of its plan. */
  startDemo?: (story: DemoName) => Promise<string>;
  /** Opens a plan's page, because its agent has begun to wait and no page is open. */
  openPage?: (plan: string) => void;
  /** Carries out an undo whose checkpoints are on this machine. */
  undoHere?: UndoHere;
  hasUndoBegun?: HasUndoBegun;
  /** Removes this machine's checkpoints of deleted plans. */
  forgetCheckpoints?: (plans: readonly string[]) => Promise<void>;
  /** Answers an MCP request, acting with this token. */
  answerMcp?: (request: Request, body: unknown, token: string) => Promise<Response>;
}

/** The services that every route receives. */
export interface Services extends PlanServices, Extensions {
  storeId: string;
  access: Access;
  presence: PresenceTracker;
  waiting: PlanWaiters;
  peers: Peers;
  pageOpener: PageOpener;
  recorder: RunRecorder;
  outboxWorker: OutboxWorker;
  oidc?: OidcSettings;
  publicUrl?: string;
}

export type ApiRouter = FastifyInstance<
  RawServerDefault,
  RawRequestDefaultExpression,
  RawReplyDefaultExpression,
  FastifyBaseLogger,
  ZodTypeProvider
>;
