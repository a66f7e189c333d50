// How to run each real agent with an empty home, a dummy key and the scripted model.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Move, Script, ScriptedModel } from './model.ts';

export interface Driver {
  /** Writes its settings into the home, and gives its arguments and variables. */
  prepare: (home: string, model: string, planMode: boolean) => { args: string[]; env: Record<string, string> };
  shell: (command: string) => Move;
  /** The moves that run a command in another folder. */
  shellIn: (command: string, folder: string) => Move[];
  mcp: (tool: string, input: object) => Move;
  todos: (items: [title: string, status: string][]) => Move;
  /** The moves with which it ends its plan mode. */
  propose: (plan: string, model: ScriptedModel, home: string) => Script;
}

function write(path: string, content: string | object): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content, null, 2));
}

export const DRIVERS: Record<string, Driver> = {
  gemini: {
    prepare(home, model, planMode) {
      write(join(home, '.gemini/settings.json'), {
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, plan: { modelRouting: false } },
        model: { disableLoopDetection: true },
      });
      const env = {
        GEMINI_API_KEY: 'dummy',
        GOOGLE_GEMINI_BASE_URL: model,
        GEMINI_CLI_TRUST_WORKSPACE: 'true',
        GEMINI_CLI_NO_RELAUNCH: 'true',
      };
      return { args: ['-m', 'gemini-2.5-flash', '--approval-mode', planMode ? 'plan' : 'yolo', '-p', 'go'], env };
    },
    shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
    shellIn: (command, dir_path) => [{ tool: 'run_shell_command', input: { command, dir_path } }],
    mcp: (tool, input) => ({ tool: `mcp_planhold_${tool}`, input }),
    todos: (items) => ({
      tool: 'write_todos',
      input: { todos: items.map(([description, status]) => ({ description, status })) },
    }),
    propose: (content, model, home) => [
      () => ({
        tool: 'write_file',
        input: {
          file_path: `${home}${/\/\.gemini\/tmp\/[^`"\\]*?\/plans/.exec(model.lastRequest)?.[0]}/plan.md`,
          content,
        },
      }),
      { tool: 'exit_plan_mode', input: { plan_filename: 'plan.md' } },
    ],
  },
  codex: {
    prepare(home, model) {
      const settings = [
        'model = "scripted"\nmodel_provider = "scripted"\ncheck_for_update_on_startup = false\nweb_search = "disabled"',
        'analytics.enabled = false\nfeedback.enabled = false\nfeatures.plugins = false\nfeatures.apps = false',
        'otel.metrics_exporter = "none"\ntools.update_plan.enabled = true',
        `[model_providers.scripted]\nname = "scripted"\nbase_url = "${model}/v1"\nenv_key = "DUMMY_KEY"\nwire_api = "responses"\n`,
      ];
      write(join(home, '.codex/config.toml'), settings.join('\n'));
      // It must not begin before its MCP server is up. The last option stands in for the user's trusting the hooks.
      return {
        args: [
          'exec',
          '--skip-git-repo-check',
          '-s',
          'workspace-write',
          '-c',
          'mcp_servers.planhold.required=true',
          '--dangerously-bypass-hook-trust',
          'go',
        ],
        env: { DUMMY_KEY: 'dummy' },
      };
    },
    shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
    shellIn: (cmd, workdir) => [{ tool: 'exec_command', input: { cmd, workdir } }],
    mcp: (tool, input) => ({ tool, namespace: 'mcp__planhold', input }),
    todos: (items) => ({ tool: 'update_plan', input: { plan: items.map(([step, status]) => ({ step, status })) } }),
    propose: (plan) => [{ say: `<proposed_plan>\n${plan}\n</proposed_plan>` }],
  },
  opencode: {
    prepare(home, model) {
      const folder = join(home, '.config/opencode');
      const provider = {
        scripted: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${model}/v1`, apiKey: 'dummy' },
          models: { m: {} },
        },
      };
      write(join(folder, 'opencode.json'), {
        provider,
        model: 'scripted/m',
        small_model: 'scripted/m',
        enabled_providers: ['scripted'],
        autoupdate: false,
        share: 'disabled',
      });
      // With these in place it installs nothing when it starts.
      const dependencies = { '@opencode-ai/plugin': '*' };
      write(join(folder, 'package.json'), { dependencies });
      write(join(folder, 'package-lock.json'), { lockfileVersion: 3, packages: { '': { dependencies } } });
      mkdirSync(join(folder, 'node_modules'));
      const off = ['AUTOUPDATE', 'MODELS_FETCH', 'DEFAULT_PLUGINS', 'LSP_DOWNLOAD', 'CLAUDE_CODE'].map((name) => [
        `OPENCODE_DISABLE_${name}`,
        '1',
      ]);
      return { args: ['run', 'go'], env: { ...Object.fromEntries(off), npm_config_offline: 'true' } };
    },
    shell: (command) => ({ tool: 'bash', input: { command, description: 'Scripted' } }),
    shellIn: (command, workdir) => [{ tool: 'bash', input: { command, workdir, description: 'Scripted' } }],
    mcp: (tool, input) => ({ tool: `planhold_${tool}`, input }),
    todos: (items) => ({
      tool: 'todowrite',
      input: { todos: items.map(([content, status]) => ({ content, status, priority: 'high' })) },
    }),
    propose: (plan) => [{ tool: 'submit_plan', input: { plan } }],
  },
  claude: {
    prepare(_home, model, planMode) {
      const env = {
        ANTHROPIC_BASE_URL: model,
        ANTHROPIC_API_KEY: 'dummy',
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
        DISABLE_AUTOUPDATER: '1',
        CLAUDE_CODE_ENABLE_TODO_TOOLS: '1',
        CLAUDE_CODE_ENABLE_TASKS: 'false',
      };
      // Without a way to ask, it offers no ExitPlanMode.
      const mode = planMode ? ['plan', '--permission-prompt-tool', 'stdio'] : ['acceptEdits'];
      return { args: ['-p', 'go', '--allowedTools', 'Bash', '--permission-mode', ...mode], env };
    },
    shell: (command) => ({ tool: 'Bash', input: { command } }),
    shellIn: (command, folder) =>
      [`cd '${folder}'`, command].map((line) => ({ tool: 'Bash', input: { command: line } })),
    mcp: (tool, input) => ({ tool: `mcp__planhold__${tool}`, input }),
    todos: (items) => ({
      tool: 'TodoWrite',
      input: { todos: items.map(([content, status]) => ({ content, status, activeForm: content })) },
    }),
    propose: (content, model) => [
      () => ({
        tool: 'Write',
        input: { file_path: /\/[^`"\\]*\/\.claude\/plans\/[\w-]+\.md/.exec(model.lastRequest)?.[0], content },
      }),
      { tool: 'ExitPlanMode', input: {} },
    ],
  },
};
