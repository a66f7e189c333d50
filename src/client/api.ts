import type { ActivityPage } from '../plan/api/activity.ts';
import type { GatePass, GateRequest } from '../plan/api/gate.ts';
import type { Reading } from '../plan/api/readings.ts';
import type { PlanEdit } from '../plan/edit/editable.ts';
import type { RecordedEvent, ReviewDecision } from '../plan/events/events.ts';
import type { Conversation } from '../plan/model/channel.ts';
import type { Question } from '../plan/model/held-calls.ts';
import { SUBMISSION_TYPE } from '../plan/model/limits.ts';
import type { Inventory } from '../plan/model/parsed-plan.ts';
import type { Actor, Depth, Next, Plan, PlanStatus, PlanSummary, Step } from '../plan/model/schema.ts';
import type { EditMode } from '../plan/model/state.ts';
import type { Policies } from '../plan/model/team.ts';
import type { EditCommand } from '../plan/rules/edit.ts';
import { type Call, type CallOptions, Connection, type ConnectionOptions } from './connection.ts';

/** A plan file as it is, in any format and encoding. */
export type PlanFile = string | Uint8Array;

export interface FileOptions extends CallOptions {
  inventory?: Inventory;
  /** Refuse a plan that breaks the rules of its format. */
  strict?: boolean;
}

export interface SubmitOptions extends FileOptions {
  depth?: Depth;
  key?: string;
  project?: string;
  /** The agent's name, as the inbox shows it. */
  agent?: string;
  /** Reviewers only: hold it as a draft until it is released. */
  draft?: boolean;
  /** The chat that the request came from, where the plan's card belongs. */
  conversation?: Conversation;
}

export interface PlanFilters {
  status?: PlanStatus;
  project?: string;
  agent?: string;
  /** A day or a time, in ISO 8601. */
  from?: string;
  to?: string;
  q?: string;
  /** List archived plans only. */
  archived?: boolean;
  /** List archived plans too. */
  includeArchived?: boolean;
}

export interface ListOptions extends CallOptions, PlanFilters {
  section?: PlanSummary['section'];
  key?: string;
  cursor?: string;
  limit?: number;
}

export interface ActivityFilters {
  after?: number;
  before?: number;
  step?: string;
  latest?: boolean;
  limit?: number;
}

export interface NextOptions extends CallOptions {
  /** Seconds, at most 55. */
  wait?: number;
  /** `released` ends the wait once no hold is left, even if no step is ready. */
  until?: 'action' | 'released';
  /** A `seq`. The wait then ends only once the plan is past it, whatever there is to do. */
  after?: number;
}

export interface StartOptions extends CallOptions {
  wait?: number;
  action?: string;
  worker?: string;
  /** The `seq` of an earlier refusal. If the step has failed since then, this call is refused and starts nothing. */
  since?: number;
}

export interface PlanPage {
  plans: PlanSummary[];
  nextCursor: string | null;
}

export type StartedStep = Step & { attempt: number };

export function planRoute(plan: string, rest = ''): string {
  return `/plans/${encodeURIComponent(plan)}${rest}`;
}

function stepPath(plan: string, step: string, verb: string): string {
  return planRoute(plan, `/steps/${encodeURIComponent(step)}/${verb}`);
}

/** The server may take a minute to search a large plan for secrets, and another to write it. */
const EXPORT_TIMEOUT_MS = 150_000;

function callOptions({ signal, idempotencyKey, retryMs }: CallOptions): CallOptions {
  return { signal, idempotencyKey, retryMs };
}

function fileBody(file: PlanFile, inventory?: Inventory): Pick<Call, 'file' | 'json' | 'headers'> {
  if (!inventory) return { file };
  const content =
    typeof file === 'string'
      ? { text: file }
      : { base64: btoa(Array.from(file, (byte) => String.fromCharCode(byte)).join('')) };
  return { json: { ...content, ...inventory }, headers: { 'content-type': SUBMISSION_TYPE } };
}

const MINIMAL = { prefer: 'return=minimal' };

/**
 * The HTTP API, with one method for each call. A refusal or a hold throws `PlanholdError`. `step` is an id or a uid.
 */
export class PlanholdClient {
  readonly connection: Connection;

  constructor(options: ConnectionOptions) {
    this.connection = new Connection(options);
  }

  submit(file: PlanFile, options: SubmitOptions = {}): Promise<Plan> {
    const { depth, key, project, agent, draft, strict, inventory } = options;
    const query = { depth, key, project, agent, draft, strict, ...options.conversation };
    return this.post('/plans', { ...callOptions(options), query, ...fileBody(file, inventory) });
  }

  revise(
    plan: string,
    file: PlanFile,
    options: FileOptions & { base?: number; partial?: boolean } = {},
  ): Promise<Plan> {
    const { base, partial, strict, inventory } = options;
    const query = { base, partial, strict };
    return this.post(planRoute(plan, '/revisions'), { ...callOptions(options), query, ...fileBody(file, inventory) });
  }

  next(plan: string, { wait, until, after, ...options }: NextOptions = {}): Promise<Next> {
    return this.get(planRoute(plan, '/next'), { wait, until, after }, options);
  }

  start(plan: string, step: string, options: StartOptions = {}): Promise<StartedStep> {
    const { wait, action, worker, since } = options;
    const json = { action, worker, since };
    return this.post(stepPath(plan, step, 'start'), { ...callOptions(options), query: { wait }, json });
  }

  complete(
    plan: string,
    step: string,
    report: { evidence?: string; attempt?: number } = {},
    options?: CallOptions,
  ): Promise<Step> {
    return this.post(stepPath(plan, step, 'complete'), { ...options, json: report, headers: MINIMAL });
  }

  fail(plan: string, step: string, report: { reason: string; attempt?: number }, options?: CallOptions): Promise<Step> {
    return this.post(stepPath(plan, step, 'fail'), { ...options, json: report, headers: MINIMAL });
  }

  heartbeat(plan: string, step: string, beat: { note?: string } = {}, options?: CallOptions): Promise<Step> {
    return this.post(stepPath(plan, step, 'heartbeat'), { ...options, json: beat, headers: MINIMAL });
  }

  /** Asks the reviewer. `answer` is null until there is one; the same text again waits for the same answer. */
  ask(plan: string, text: string, { wait, ...options }: CallOptions & { wait?: number } = {}): Promise<Question> {
    return this.post(planRoute(plan, '/questions'), { ...options, query: { wait }, json: { text } });
  }

  /** For hooks: reports what an agent is about to do, and throws unless that is allowed. */
  gate(request: GateRequest, { wait, ...options }: CallOptions & { wait?: number } = {}): Promise<GatePass> {
    return this.post('/gate', { ...options, query: { wait }, json: request });
  }

  list(options: ListOptions = {}): Promise<PlanPage> {
    const { status, section, project, agent, from, to, key, q, archived, includeArchived, cursor, limit } = options;
    const query = { status, section, project, agent, from, to, key, q, archived, includeArchived, cursor, limit };
    return this.get('/plans', query, options);
  }

  plan(plan: string, { at, ...options }: CallOptions & { at?: number } = {}): Promise<Plan> {
    return this.get(planRoute(plan), { at }, options);
  }

  events(
    plan: string,
    { after, ...options }: CallOptions & { after?: number } = {},
  ): Promise<{ events: RecordedEvent[]; hasMore: boolean }> {
    return this.get(planRoute(plan, '/events'), { after }, options);
  }

  /** A text that was submitted to this plan, by the hash that its event names. */
  source(plan: string, hash: string, options?: CallOptions): Promise<{ text: string }> {
    return this.get(planRoute(plan, `/sources/${encodeURIComponent(hash)}`), {}, options);
  }

  export(
    plan: string,
    format: string,
    { mask, code, ...options }: CallOptions & { mask?: boolean; code?: boolean } = {},
  ): Promise<string> {
    return this.connection.text({
      timeoutMs: EXPORT_TIMEOUT_MS,
      ...options,
      method: 'GET',
      path: planRoute(plan, '/export'),
      query: { format, mask, code },
    });
  }

  review(
    plan: string,
    decision: {
      revision: number;
      decision: ReviewDecision;
      comment?: string;
      editMode?: EditMode;
      holdToPlan?: boolean;
    },
  ): Promise<Plan> {
    return this.post(planRoute(plan, '/review'), { json: decision });
  }

  confirm(
    plan: string,
    step: string,
    answer: { fingerprint: string; decision: 'confirm' | 'decline' | 'revoke'; comment?: string; revision?: number },
  ): Promise<Plan> {
    return this.post(stepPath(plan, step, 'confirm'), { json: answer });
  }

  confirmCall(
    plan: string,
    call: number,
    answer: { decision: 'confirm' | 'decline'; comment?: string },
  ): Promise<Plan> {
    return this.post(planRoute(plan, `/calls/${call}/confirm`), { json: answer });
  }

  /** The agent's calls, oldest first. With `latest`, the newest page of them. */
  activity(
    plan: string,
    { after, before, step, latest, limit, ...options }: CallOptions & ActivityFilters = {},
  ): Promise<ActivityPage> {
    return this.get(planRoute(plan, '/activity'), { after, before, step, latest, limit }, options);
  }

  /** `call` is its `seq`. */
  moveCall(plan: string, call: number, step: string | null): Promise<Plan> {
    return this.post(planRoute(plan, `/activity/${call}/move`), { json: { step } });
  }

  accept(plan: string, comment?: string): Promise<Plan> {
    return this.post(planRoute(plan, '/accept'), { json: { comment } });
  }

  sendBack(plan: string, comment?: string): Promise<Plan> {
    return this.post(planRoute(plan, '/send-back'), { json: { comment } });
  }

  /** For a check that a person does. `check` counts from 0. */
  tickCheck(plan: string, check: number, state: 'passed' | 'failed' | 'not_run'): Promise<Plan> {
    return this.post(planRoute(plan, `/checks/${check}`), { json: { state } });
  }

  /** For an admin: the hook no longer asks about exactly this held call, in its folder. */
  allowCall(plan: string, call: number): Promise<Policies> {
    return this.post(planRoute(plan, `/calls/${call}/allow`), { json: {} });
  }

  /** `key` is the guard's, as a held call gives it. */
  stopGuarding(plan: string, key: string): Promise<Plan> {
    return this.post(planRoute(plan, '/guards/end'), { json: { key } });
  }

  answer(plan: string, question: number, text: string): Promise<Plan> {
    return this.post(planRoute(plan, `/questions/${question}/answer`), { json: { text } });
  }

  skip(plan: string, step: string, reason: string): Promise<Plan> {
    return this.post(stepPath(plan, step, 'skip'), { json: { reason } });
  }

  /** Keeps a completed step that was flagged because one before it failed. */
  keep(plan: string, step: string): Promise<Plan> {
    return this.post(stepPath(plan, step, 'keep'), { json: {} });
  }

  /** Marks a step irreversible, or clears it, as a reviewer's edit of `revision`. */
  mark(plan: string, step: string, mark: { irreversible: boolean; revision: number }): Promise<Plan> {
    return this.post(stepPath(plan, step, 'mark'), { json: mark });
  }

  /** Saves a reviewer's edit of `revision`. A `decision` is recorded with it atomically. */
  edit(plan: string, body: Omit<EditCommand, 'type' | 'edit'> & { edit: Partial<PlanEdit> }): Promise<Plan> {
    return this.post(planRoute(plan, '/edit'), { json: body });
  }

  /** The ways in which the plan's text could be read, the likeliest first. */
  readings(plan: string): Promise<{ readings: Reading[] }> {
    return this.get(planRoute(plan, '/readings'), {});
  }

  pickReading(plan: string, body: { revision: number; reading: string }): Promise<Plan> {
    return this.post(planRoute(plan, '/reading'), { json: body });
  }

  /** The caller's unsaved edits. */
  draft(plan: string): Promise<{ version: number; draft: unknown }> {
    return this.get(planRoute(plan, '/draft'), {});
  }

  /** Replaces the draft if it is still at `version`. Otherwise it saves nothing, and returns the stored draft. */
  saveDraft(
    plan: string,
    version: number,
    draft: unknown,
  ): Promise<{ saved: boolean; version: number; draft?: unknown }> {
    return this.connection.json({ method: 'PUT', path: planRoute(plan, '/draft'), json: { version, draft } });
  }

  /** Makes a failed step pending again. */
  retry(plan: string, step: string, comment?: string): Promise<Plan> {
    return this.post(stepPath(plan, step, 'retry'), { json: { comment } });
  }

  handBack(plan: string, step: string, comment?: string): Promise<Plan> {
    return this.post(stepPath(plan, step, 'hand-back'), { json: { comment } });
  }

  /** Replaces a failed step with a new one, which its dependents then wait for. */
  pivot(
    plan: string,
    step: string,
    to: { revision: number; title: string; description?: string; tool?: string },
  ): Promise<Plan> {
    return this.post(stepPath(plan, step, 'pivot'), { json: to });
  }

  /** Sets a new goal, and asks the agent to re-plan for it. */
  redirect(plan: string, to: { revision: number; goal: string; comment?: string }): Promise<Plan> {
    return this.post(planRoute(plan, '/redirect'), { json: to });
  }

  comment(
    plan: string,
    comment: { text: string; kind?: 'comment' | 'answer' | 'unexpected'; step?: string; quote?: string },
    options: CallOptions = {},
  ): Promise<Plan> {
    return this.post(planRoute(plan, '/comments'), { json: comment, ...callOptions(options) });
  }

  settleComment(plan: string, seq: number, as: 'addressed' | 'open' | 'withdrawn'): Promise<Plan> {
    return this.post(planRoute(plan, `/comments/${seq}`), { json: { as } });
  }

  pause(plan: string, comment?: string): Promise<Plan> {
    return this.post(planRoute(plan, '/pause'), { json: { comment } });
  }

  resume(
    plan: string,
    body: { hold?: 'pause' | 'block'; maxAttempts?: number; maxSteps?: number; comment?: string } = {},
  ): Promise<Plan> {
    return this.post(planRoute(plan, '/resume'), { json: body });
  }

  cancel(plan: string, comment?: string): Promise<Plan> {
    return this.post(planRoute(plan, '/cancel'), { json: { comment } });
  }

  release(plan: string): Promise<Plan> {
    return this.post(planRoute(plan, '/release'), { json: {} });
  }

  /** The agents whose hooks are set up on the server's machine. Null if the server is not the user's own. */
  connectedAgents(): Promise<{ agents: string[] | null }> {
    return this.connection.json({ method: 'GET', path: '/connected-agents' });
  }

  /** Has the server's sample agent submit a plan and work through it. */
  startDemo(story?: string): Promise<{ id: string; url: string }> {
    return this.post('/demo', { json: { story } });
  }

  /** Trades a one-time code, or an access token, for the token that this browser is to use. */
  signIn(secret: string): Promise<{ token: string; actor: Actor }> {
    return this.post('/sessions', { json: { secret } });
  }

  async signOut(): Promise<void> {
    await this.connection.text({ method: 'DELETE', path: '/sessions/current' });
  }

  me(options?: CallOptions): Promise<Actor> {
    return this.get('/me', {}, options);
  }

  private get<Answer>(path: string, query: Call['query'], options: CallOptions = {}): Promise<Answer> {
    return this.connection.json({ ...callOptions(options), method: 'GET', path, query });
  }

  private post<Answer>(path: string, call: Omit<Call, 'method' | 'path'>): Promise<Answer> {
    return this.connection.json({ ...call, method: 'POST', path });
  }
}
