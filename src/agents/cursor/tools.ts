import type { ToolKinds } from '../hook/adapter.ts';

export const KINDS: ToolKinds = {
  shell: /^Shell$/,
  write: /^(?:Write|Edit|StrReplace)$/,
  read: /^(?:Read|Grep|Glob|List|ReadLints|SemanticSearch|WebSearch|WebFetch|AskQuestion|CreatePlan|Task)$/,
};
