// What agents write in the same way to a hook and to a transcript.

/** How Claude Code, and people, hand an approved plan to a new conversation. */
const HANDS_OVER_PLAN = /^\s*Implement the following plan[:.]?/i;
/** Claude Code adds this paragraph after the plan. */
const CLOSING_PARAGRAPH = '\nIf you need specific details from before exiting plan mode';

export function planHandedOver(prompt: string): string | undefined {
  return HANDS_OVER_PLAN.test(prompt) ? prompt.replace(HANDS_OVER_PLAN, '').split(CLOSING_PARAGRAPH)[0] : undefined;
}

/** In a reply of Codex. */
export const PROPOSED_PLAN = /^<proposed_plan>([\s\S]*)<\/proposed_plan>/m;

/** The arguments of a tool that name a file, and those that name the folder in which it runs. */
export const PATH_FIELDS = [
  'file_path',
  'filePath',
  'notebook_path',
  'path',
  'relative_path',
  'target_file',
  'source',
  'destination',
];
export const FOLDER_FIELDS = ['workdir', 'dir_path', 'working_directory', 'cwd'];
/** `*** Update File: src/cart.ts` */
export const PATCHED_FILE = /(?<=^\s{0,8}\*\*\* (?:\w+ File|Move to): ).+/gm;

/** The agents' own tools that change nothing. */
export const CLAUDE_READS =
  /^(?:Read|Glob|Grep|LS|LSP|WebFetch|WebSearch|Agent|Task|Task(?:Create|Update|Get|List|Output|Stop)|Skill|ToolSearch|AskUserQuestion|EnterPlanMode|BashOutput|ListAgents|CronList|WaitForMcpServers|ListMcpResourcesTool|ReadMcpResourceTool)$/;
export const CODEX_READS =
  /^(?:view_image|web_search|tool_search|request_user_input|(?:multi_agent_v\d+)?(?:wait_agent|list_agents|list_agent_models)|get_goal|list_mcp_resources|list_mcp_resource_templates|read_mcp_resource)$/;

const LONGEST_REMARKS = 600;

/** An agent often says what it will do, reads some files, and then only says "Now the edits". */
export function lastRemarks(before: string | undefined, last: string): string {
  return before && before.length + last.length < LONGEST_REMARKS ? `${before}\n${last}` : last;
}
