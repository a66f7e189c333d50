import type { ToolKinds } from '../hook/adapter.ts';

export const KINDS: ToolKinds = {
  shell: /^run_shell_command$/,
  write: /^(?:write_file|replace)$/,
  read: /^(?:read_file|read_many_files|glob|grep_search|list_directory|google_web_search|web_fetch|ask_user|activate_skill|get_internal_docs|codebase_investigator|cli_help|enter_plan_mode|update_topic|complete_task|list_mcp_resources|read_mcp_resource|list_background_processes|read_background_output|tracker_\w+)$/,
};
