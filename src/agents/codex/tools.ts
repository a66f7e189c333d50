import { CODEX_READS } from '../../formats/transcripts/conventions.ts';
import type { ToolKinds } from '../hook/adapter.ts';

export const KINDS: ToolKinds = {
  shell: /^Bash$/,
  write: /(?!)/,
  read: CODEX_READS,
};
