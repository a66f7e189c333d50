import { CLAUDE_READS } from '../../formats/transcripts/conventions.ts';
import type { ToolKinds } from '../hook/adapter.ts';

/** Claude Code does not wait for the hook that records these tools' results. */
export const QUICK_READS = ['Read', 'Glob', 'Grep'];

// A sub-agent's own calls pass through this hook, so starting one changes nothing by itself.
export const KINDS: ToolKinds = {
  shell: /^(?:Bash|PowerShell)$/,
  write: /^(?:Write|Edit|MultiEdit)$/,
  read: CLAUDE_READS,
};
