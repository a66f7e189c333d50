import type { ToolKinds } from '../hook/adapter.ts';

export const KINDS: ToolKinds = {
  shell: /^Bash$/,
  write: /(?!)/,
  read: /^(?:view_image|web_search|tool_search|request_user_input|(?:multi_agent_v\d+)?(?:wait_agent|list_agents|list_agent_models)|get_goal|list_mcp_resources|list_mcp_resource_templates|read_mcp_resource)$/,
};
