// A scripted coding agent that reports nothing. It really changes a temporary repository, and speaks to the hook as
// Claude Code does.
import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { PlanholdClient } from '../../client/api.ts';
import type { Next, Plan } from '../../plan/model/schema.ts';
import { DEMO_AGENT, DEMO_PROJECT } from '../../plan/record/demo-project.ts';
import { MAX_WAIT_SECONDS } from '../hook/timeouts.ts';
import { type HookOptions, runHook } from '../run-hook.ts';
import type { DemoOptions } from './sample-agent.ts';
import { type Action, FIRST_TURN, LATER_TURN, SECOND_TURN, SHOP_FILES, SHOP_PLAN, type Turn } from './shop.ts';

const PLAN_IN_ADDRESS = /(?<=\/plans\/)\w+/;
/** A refusal may only have carried a reviewer's news, so a call is asked for once more. */
const TRIES = 2;

function write(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

function makeRepository(root: string): void {
  for (const [path, content] of Object.entries(SHOP_FILES)) write(join(root, path), content);
  // The user's own settings could sign the commit or run hooks, and their GIT_DIR names another repository.
  const { PATH, SystemRoot } = process.env;
  const env = { PATH, SystemRoot, HOME: dirname(root), GIT_CONFIG_NOSYSTEM: '1' };
  const author = ['-c', `user.name=${DEMO_AGENT}`, '-c', 'user.email=sample@example.com'];
  try {
    for (const args of [
      ['init', '-q', '-b', 'main'],
      ['add', '.'],
      [...author, 'commit', '-q', '-m', 'Open the shop'],
    ])
      execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
  } catch (cause) {
    throw new Error(`This demo needs git, which failed: ${(cause as Error).message}`, { cause });
  }
}

export class HookedAgent {
  readonly root: string;
  private readonly client: PlanholdClient;
  private readonly hook: HookOptions;
  private readonly session = randomUUID();

  /** It writes only in `folder`, and in `checkpoints`, where the local server looks when it is to undo something. */
  constructor(client: PlanholdClient, folder: string, checkpoints = join(folder, 'checkpoints')) {
    this.client = client;
    this.root = join(folder, DEMO_PROJECT);
    this.hook = {
      agentName: DEMO_AGENT,
      connect: async () => client,
      env: {},
      seconds: MAX_WAIT_SECONDS,
      sendsCode: true,
      memoryFolder: join(folder, 'conversations'),
      checkpoints: () => ({ folder: checkpoints, prepare: () => {}, obeysUndo: true }),
    };
  }

  async submit(): Promise<Plan> {
    makeRepository(this.root);
    const refusal = await this.ask({ tool_name: 'ExitPlanMode', tool_input: { plan: SHOP_PLAN } }, { seconds: 0 });
    const id = refusal?.match(PLAN_IN_ADDRESS)?.[0];
    if (!id) throw new Error(refusal ?? 'The plan was not held for review.');
    return this.client.plan(id);
  }

  /** Works until the plan is accepted, rejected or cancelled. */
  async play(id: string, options: DemoOptions = {}): Promise<Next> {
    const ended = async (): Promise<Next | undefined> => {
      const next = await this.client.next(id);
      return next.action === 'done' || next.action === 'stop' ? next : undefined;
    };
    for (let plan = SHOP_PLAN; await this.ask({ tool_name: 'ExitPlanMode', tool_input: { plan } }); ) {
      const end = await ended();
      if (end) return end;
      options.onProgress?.('The plan was not approved, so the agent sends a new revision.');
      plan = plan.replace('\n\n## Steps', ' It was revised on request.\n\n## Steps');
      await sleep(options.stepMs, undefined, { signal: options.signal });
    }
    for (const turns = [FIRST_TURN, SECOND_TURN]; ; ) {
      const turn = turns.shift() ?? LATER_TURN;
      await this.work(turn, options);
      options.onProgress?.('The agent has ended its turn. Accept the run, or send it back.');
      const stop = { last_assistant_message: turn.closing };
      await this.send('Stop', stop);
      for (let news = ''; !news; ) {
        news = await this.send('Stop', stop, { wakes: true });
        const end = await ended();
        if (end) return end;
        await sleep(options.stepMs, undefined, { signal: options.signal });
      }
    }
  }

  private async work({ actions }: Turn, { stepMs, signal, onProgress }: DemoOptions): Promise<void> {
    for (const action of actions) {
      const call = { tool_name: action.tool, tool_input: this.inputOf(action), tool_use_id: randomUUID() };
      for (let tries = 1, refusal = await this.ask(call); refusal; refusal = await this.ask(call)) {
        onProgress?.(refusal);
        if (++tries > TRIES) return;
      }
      onProgress?.(`${action.tool} ${'path' in action ? action.path : call.tool_input.command}`);
      if (action.tool !== 'Read') await sleep(stepMs, undefined, { signal });
      const error = await this.carryOut(action);
      await this.send(error ? 'PostToolUseFailure' : 'PostToolUse', { ...call, error });
    }
  }

  private inputOf(action: Action): Record<string, string> {
    if (action.tool === 'Bash') return { command: ['node', ...action.args].join(' ') };
    const file_path = join(this.root, action.path);
    if (action.tool === 'Edit') return { file_path, old_string: action.from, new_string: action.to };
    return action.tool === 'Write' ? { file_path, content: action.content } : { file_path };
  }

  /** Returns the error. An edit fails where a reviewer has undone what it builds on. */
  private async carryOut(action: Action): Promise<string | undefined> {
    if (action.tool === 'Bash') {
      const env = { NODE_OPTIONS: '--test-reporter=spec --stack-trace-limit=0', SystemRoot: process.env.SystemRoot };
      return new Promise((resolve) =>
        execFile(process.execPath, action.args, { cwd: this.root, env }, (error, stdout) =>
          resolve(error ? `Exit code ${error.code}\n${stdout}` : undefined),
        ),
      );
    }
    const path = join(this.root, action.path);
    try {
      if (action.tool === 'Write') return void write(path, action.content);
      const text = readFileSync(path, 'utf8');
      if (action.tool === 'Read') return undefined;
      return text.includes(action.from)
        ? void write(path, text.replace(action.from, action.to))
        : 'The text to replace is not in the file.';
    } catch (error) {
      return (error as Error).message;
    }
  }

  /** Returns why the call is refused. */
  private async ask(call: object, settings?: Partial<HookOptions>): Promise<string | undefined> {
    const { permissionDecision, permissionDecisionReason } =
      JSON.parse((await this.send('PreToolUse', call, settings)) || '{}').hookSpecificOutput ?? {};
    return permissionDecision === 'deny' ? permissionDecisionReason : undefined;
  }

  private send(event: string, fields: object, settings?: Partial<HookOptions>): Promise<string> {
    const payload = { hook_event_name: event, session_id: this.session, cwd: this.root, ...fields };
    return runHook('claude', JSON.stringify(payload), { ...this.hook, ...settings });
  }
}
