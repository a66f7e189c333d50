// One conversation of Claude Code that reports nothing, through the built hook, and the reviewer who watches it.
import { spawn } from 'node:child_process';
import type { EventEmitter } from 'node:events';
import { watch } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Planhold, ROOT } from '../../e2e/harness/planhold.ts';
import { ChangesClient } from '../../src/client/changes.ts';
import { type PlanholdClient, PlanholdError } from '../../src/client/index.ts';
import { orderFor, type UndoRequest } from '../../src/plan/api/changes.ts';
import { TEMPORARY_NAME } from '../../src/workspace/snapshot.ts';
import { editOf, PLAN, Project, STEPS, type ToolUse } from './project.ts';
import { until } from './until.ts';

export type Moment = 'call' | 'result' | 'undo';

export interface Setting {
  /** The agents' machine is the first one's. */
  servers: Planhold[];
  reviewer: PlanholdClient;
  /** Tells of each moment as it comes, so that a kill can be aimed there. */
  moments: EventEmitter<{ moment: [Moment] }>;
  random: (below: number) => number;
}

export class HookedRun {
  readonly project: Project;
  plan = '';
  /** The calls that the hook let through, by id, each with its edit or its irreversible command. */
  readonly allowed = new Map<string, { edit?: string; irreversible?: string }>();
  /** The commands that the reviewer said yes to, once for each yes. */
  readonly confirmed: string[] = [];
  /** The edits that were made, and that no undo has taken back. */
  readonly standing = new Set<string>();
  readonly faults: string[] = [];
  lastRefusal = '';
  undos = 0;
  killedUndos = 0;
  private readonly name: string;
  private readonly setting: Setting;
  private readonly changes: ChangesClient;
  private calls = 0;

  constructor(name: string, setting: Setting) {
    this.name = name;
    this.setting = setting;
    this.changes = new ChangesClient(setting.reviewer);
    this.project = new Project(join(setting.servers[0]!.home, 'projects', name));
  }

  async play(): Promise<void> {
    const { random } = this.setting;
    const watcher = watch(this.project.root, (_, file) => file === TEMPORARY_NAME && this.onUndoWriting());
    try {
      await this.propose();
      const pushesAfter = STEPS[random(STEPS.length)];
      for (const step of STEPS) {
        await this.edit(`${step}w`);
        this.project.editAsUser();
        await this.edit(`${step}s`);
        if (step === pushesAfter) await this.push();
        if (random(2)) await this.undo(String(STEPS[random(step)]));
      }
      if (random(2)) await this.undo(undefined);
      await until('the end of the turn is recorded', async () => {
        await this.hook('Stop', { last_assistant_message: 'All done.' });
        return (await this.setting.reviewer.plan(this.plan)).agentState === 'idle';
      });
    } finally {
      watcher.close();
    }
  }

  private onUndoWriting = (): unknown => this.setting.moments.emit('moment', 'undo');

  private settings(): NodeJS.ProcessEnv {
    const { servers, random } = this.setting;
    const { url, agentToken } = servers[random(servers.length)]!;
    return { PLANHOLD_HOME: servers[0]!.home, PLANHOLD_URL: url, PLANHOLD_TOKEN: agentToken };
  }

  /** True unless it refuses. */
  private async hook(hook_event_name: string, details: object): Promise<boolean> {
    const env = { PATH: process.env.PATH, PLANHOLD_HOOK_WAIT: '1', ...this.settings() };
    const child = spawn(process.execPath, [join(ROOT, 'dist/cli/hook.cjs'), 'claude'], { env });
    const exit = new Promise((resolve) => child.on('close', resolve));
    child.stdin.end(JSON.stringify({ session_id: this.name, cwd: this.project.root, hook_event_name, ...details }));
    const [reply, error] = await Promise.all([text(child.stdout), text(child.stderr)]);
    if ((await exit) !== 0) throw new Error(`The hook crashed: ${error}`);
    const answer = JSON.parse(reply || '{}').hookSpecificOutput;
    if (answer?.permissionDecision !== 'deny') return true;
    this.lastRefusal = answer.permissionDecisionReason;
    return false;
  }

  private async propose(): Promise<void> {
    const { reviewer } = this.setting;
    await until('the plan is approved', async () => {
      const isAllowed = await this.hook('PreToolUse', { tool_name: 'ExitPlanMode', tool_input: { plan: PLAN } });
      if (isAllowed && !this.plan) this.faults.push('it left plan mode before the plan was approved');
      const { plans } = await reviewer.list({ project: this.name });
      if (plans.length > 1) this.faults.push('its plan is doubled');
      if (plans[0]?.status === 'in_review') {
        this.plan = plans[0].id;
        await reviewer.review(this.plan, { revision: 1, decision: 'approve' });
      }
      return isAllowed;
    });
  }

  /** One try, under an id of its own, as a model's is. */
  private async call({ run, ...use }: ToolUse, what: { edit?: string; irreversible?: string }): Promise<boolean> {
    const { moments } = this.setting;
    const call = { ...use, tool_use_id: `call-${++this.calls}` };
    moments.emit('moment', 'call');
    if (!(await this.hook('PreToolUse', call))) return false;
    this.allowed.set(call.tool_use_id, what);
    run?.();
    moments.emit('moment', 'result');
    await this.hook('PostToolUse', { ...call, tool_response: {} });
    return true;
  }

  private async edit(edit: string): Promise<void> {
    await until(`edit ${edit} is allowed`, () => this.call(this.project.toolUse(edit), { edit }));
    this.standing.add(edit);
  }

  /** The command is never run. Whatever the answer, the agent tries it once more. */
  private async push(): Promise<void> {
    const { reviewer, random } = this.setting;
    const command = `git push --force origin ${this.name}`;
    const tryIt = () => this.call({ tool_name: 'Bash', tool_input: { command } }, { irreversible: command });
    const waitingCall = async () => (await reviewer.list({ project: this.name })).plans[0]?.asks[0]?.call;
    for (const decision of [random(4) ? 'confirm' : 'decline', 'decline'] as const) {
      let call: number | undefined;
      await until('the command waits', async () => {
        if (await tryIt()) return true;
        call = await waitingCall();
        return call !== undefined;
      });
      if (call === undefined) return;
      const isTaken = await reviewer.confirmCall(this.plan, call, { decision }).then(
        () => true,
        // A call is withdrawn when its hook is cut off.
        (error) => (error.status === 409 ? false : Promise.reject(error)),
      );
      if (isTaken && decision === 'confirm') this.confirmed.push(command);
      await tryIt();
      if (decision === 'decline') return;
    }
  }

  private async undo(step: string | undefined): Promise<void> {
    const { random } = this.setting;
    // A read brings the hook to life, which sends what it could not send before.
    await until('every result is recorded', async () => {
      await this.read();
      const { calls } = await this.setting.reviewer.activity(this.plan);
      return !calls.some(({ callId, outcome }) => outcome === 'running' && this.allowed.has(callId!));
    });
    const { changes } = await this.changes.previewUndo(this.plan, { step });
    const edits = changes.flatMap(({ path }) => editOf(path) ?? []);
    if (edits.length === 0) return;
    if (random(3)) await this.undoFromPage({ ...orderFor(changes), step });
    else await this.undoFromTerminal(step);
    this.settle(() => edits.map((edit) => this.standing.delete(edit)));
    if (random(3)) return;
    const last = (await this.changes.changes(this.plan)).undos.at(-1)!;
    await this.undoFromPage({ changes: [], hash: '', redoes: last.id });
    this.settle(() => edits.map((edit) => this.standing.add(edit)));
  }

  private settle(change: () => void): void {
    change();
    this.undos += 1;
    for (const path of this.project.differences(this.standing)) this.faults.push(`${path} is wrong after an undo`);
  }

  private async read(): Promise<void> {
    await this.hook('PostToolUse', { tool_name: 'Read', tool_input: { file_path: 'mine.txt' }, tool_response: {} });
  }

  private checkWhole(): void {
    for (const path of this.project.torn()) this.faults.push(`${path} was torn by a kill`);
  }

  /** The reviewer asks again after an error. A server without the checkpoints leaves the undo to the hook. */
  private async undoFromPage(request: UndoRequest): Promise<void> {
    let isAsked = false;
    await until('the undo is done', async () => {
      if (isAsked) await this.read();
      else {
        isAsked = await this.changes.requestUndo(this.plan, request).then(
          () => true,
          (error) => error instanceof PlanholdError && error.code === 'stale_revision',
        );
      }
      this.checkWhole();
      const { undos } = await this.changes.changes(this.plan);
      const state = undos[this.undos]?.state;
      if (state === 'clash' || state === 'failed') throw new Error(`An undo ended as ${JSON.stringify(undos.at(-1))}`);
      return state === 'done';
    });
  }

  /** The first `planhold undo` is killed as it begins to write, and the same command is run again. */
  private async undoFromTerminal(step: string | undefined): Promise<void> {
    const start = () =>
      this.setting.servers[0]!.command(['undo', this.plan, ...(step ? [step] : []), '--yes'], this.settings());
    const [first, announce] = [start(), this.onUndoWriting];
    this.onUndoWriting = () => sleep(this.setting.random(5)).then(() => first.kill());
    if ((await first.exit) === null) this.killedUndos += 1;
    this.onUndoWriting = announce;
    this.checkWhole();
    await until('the same command finishes the undo', async () => (await start().exit) === 0);
  }
}
