// Rules 1 and 5: a plan's first revision.
import type { Conversation } from '../model/channel.ts';
import { deepest } from '../model/content.ts';
import { DEFAULT_MAX_ATTEMPTS } from '../model/limits.ts';
import type { Inventory, ParsedPlan } from '../model/parsed-plan.ts';
import { POLICY } from '../model/policy.ts';
import type { Depth, Finding } from '../model/schema.ts';
import type { ReviewReason } from '../model/state.ts';
import { buildRevision } from '../revision/build.ts';
import { recordHistory, reportsIn } from './reports.ts';
import { openReview, updateErrorHold } from './review.ts';
import type { Transaction } from './transaction.ts';

/** A file that has been read. */
export interface Submission {
  draft: ParsedPlan;
  /** SHA-256 of its text. */
  hash: string;
  inventory?: Inventory;
  /** The depth that the caller asks for. */
  depth?: Depth;
}

export interface CreateCommand extends Submission {
  id: string;
  key?: string;
  project?: string;
  agent?: string;
  asDraft?: boolean;
  conversation?: Conversation;
  /** It takes the key of a plan that was rejected or cancelled (rule 4). */
  followsClosedPlan?: boolean;
  /** It only records one call, so its confirmation is all the review that it needs (rule 22). */
  loneCall?: true;
}

const REPLAN_WITHOUT_PLAN: Finding = {
  code: 'replan_without_plan',
  severity: 'warning',
  message: 'This file updates the steps of an earlier plan, but stands here as a plan of its own.',
  remedy: 'Send it as a revision of that plan: planhold revise PLAN FILE.',
};

export function create(tx: Transaction, command: CreateCommand): void {
  const { draft, inventory = null } = command;
  const { policy } = tx;
  const asked = deepest(draft.depth ?? command.depth ?? 'standard', command.depth);
  const depth = command.loneCall ? 'light' : deepest(asked, policy.minDepth);
  const options = { partial: false, edit: false, seen: true, depth, inventory, policy };
  const { content, findings, uids } = buildRevision(null, draft, options);
  const isHeld = depth === 'deep' || command.followsClosedPlan || findings.some(({ severity }) => severity === 'error');
  tx.emit('plan_created', {
    id: command.id,
    key: command.key ?? null,
    project: command.project ?? null,
    agent: command.agent ?? tx.context.actor.name,
    draft: command.asDraft === true,
    maxAttempts: draft.maxAttempts ?? DEFAULT_MAX_ATTEMPTS,
    maxSteps: draft.maxSteps ?? null,
    fields: content.fields,
    steps: [...content.steps],
    findings: draft.partial ? [...findings, REPLAN_WITHOUT_PLAN] : findings,
    source: { format: draft.format, hash: command.hash },
    inventory,
    ...(command.conversation && { conversation: command.conversation }),
    ...(command.loneCall ? { loneCall: true } : isHeld && { held: true }),
  });
  if (command.loneCall) return;
  recordHistory(tx, reportsIn(draft, uids));

  const reasons: ReviewReason[] = [];
  if (depth === 'deep') reasons.push('deep');
  if (command.followsClosedPlan) reasons.push('follows_closed_plan');
  if (depth === asked) openReview(tx, reasons);
  else tx.asActor(POLICY, () => openReview(tx, reasons));
  updateErrorHold(tx);
}
