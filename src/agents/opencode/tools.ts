import type { ToolKinds } from '../hook/adapter.ts';

export const KINDS: ToolKinds = {
  shell: /^(?:bash|shell)$/,
  write: /^(?:write|edit|multiedit)$/,
  read: /^(?:read|glob|grep|list|lsp|webfetch|websearch|codesearch|todoread|task|skill|question|plan_enter|invalid|list_mcp_resources|read_mcp_resource)$/,
};
