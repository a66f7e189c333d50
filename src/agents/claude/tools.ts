import type { ToolKinds } from '../hook/adapter.ts';

/** Claude Code does not wait for the hook that records these tools' results. */
export const QUICK_READS = ['Read', 'Glob', 'Grep'];

// A sub-agent's own calls pass through this hook, so starting one changes nothing by itself.
export const KINDS: ToolKinds = {
  shell: /^(?:Bash|PowerShell)$/,
  write: /^(?:Write|Edit|MultiEdit)$/,
  read: /^(?:Read|Glob|Grep|LS|LSP|WebFetch|WebSearch|Agent|Task|Task(?:Create|Update|Get|List|Output|Stop)|Skill|ToolSearch|AskUserQuestion|EnterPlanMode|BashOutput|ListAgents|CronList|WaitForMcpServers|ListMcpResourcesTool|ReadMcpResourceTool)$/,
};
