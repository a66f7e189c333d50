// Comments that are typed and not yet sent. Each is a draft whose name says what it is about.
import { newIdempotencyKey } from '../../../client/connection.ts';
import type { PlanholdClient } from '../../../client/index.ts';
import { setDraft, useDrafts } from '../../session/useDraft.ts';

/** A `replacement` is a comment that suggests other words for its quote. */
export interface Subject {
  kind?: 'comment' | 'answer' | 'replacement';
  step?: string;
  quote?: string;
}

export interface TypedComment extends Subject {
  text: string;
}

export const STRIKE = 'Strike this passage.';
export const REPLACE = 'Replace this passage with: ';

/** Matches "pl_1:comment:uid-3:the quoted words". */
const DRAFT_NAME = /^(\w+):(comment|answer|replacement):([\w-]*):(.*)$/s;

export function draftNameOf(plan: string, { kind = 'comment', step = '', quote = '' }: Subject): string {
  return `${plan}:${kind}:${step}:${quote}`;
}

export function typedComments(drafts: Record<string, string>, plan: string): TypedComment[] {
  return Object.entries(drafts).flatMap(([name, text]) => {
    const [, owner, kind, step, quote] = name.match(DRAFT_NAME) ?? [];
    if (owner !== plan || !text.trim()) return [];
    return { kind: kind as Subject['kind'], step: step || undefined, quote: quote || undefined, text };
  });
}

/** Sends a comment and forgets its draft, `name`. Sending the same text again after a lost answer adds no second one. */
export async function sendComment(
  client: PlanholdClient,
  plan: string,
  comment: TypedComment,
  name = draftNameOf(plan, comment),
): Promise<void> {
  const { kind, step, quote, text } = comment;
  const attemptName = `sending:${name}`;
  const attempt = useDrafts.getState()[attemptName] ?? '';
  const [earlierKey = ''] = attempt.split(' ', 1);
  const idempotencyKey = attempt === `${earlierKey} ${text}` ? earlierKey : newIdempotencyKey();
  setDraft(attemptName, `${idempotencyKey} ${text}`);
  const body = kind === 'replacement' ? { step, quote, text: REPLACE + text } : { kind, step, quote, text };
  await client.comment(plan, body, { idempotencyKey });
  setDraft(attemptName, '');
  if (useDrafts.getState()[name] === text) setDraft(name, '');
}
