// Claude Code as a person runs it: interactive, in a tmux server of the test's own.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'playwright/test';
import { shellLine } from '../../src/shell/quote.ts';
import type { Script } from './model.ts';
import { PROGRAMS, type Stage } from './stage.ts';

export class Terminal {
  private readonly stage: Stage;
  private env: NodeJS.ProcessEnv = {};

  constructor(stage: Stage) {
    this.stage = stage;
  }

  private tmux(...args: string[]): string {
    return execFileSync('tmux', ['-S', join(this.stage.planhold.home, 'tmux'), ...args], {
      env: this.env,
      encoding: 'utf8',
    });
  }

  get screen(): string {
    return this.tmux('capture-pane', '-p');
  }

  /** All that it has written, with its escape sequences. */
  get raw(): string {
    return readFileSync(join(this.stage.planhold.home, 'raw'), 'utf8');
  }

  async start(mode: string): Promise<void> {
    const { home, work, planhold } = this.stage;
    const { env } = await this.stage.connect('claude', false);
    this.env = { ...env, CLAUDE_CODE_ENABLE_TODO_TOOLS: undefined, TERM: 'xterm-256color', LANG: 'C.UTF-8' };
    const file = join(home, '.claude.json');
    const onboarded = {
      hasCompletedOnboarding: true,
      theme: 'dark',
      customApiKeyResponses: { approved: ['dummy'] },
      projects: { [work]: { hasTrustDialogAccepted: true } },
    };
    writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), ...onboarded }));
    this.tmux(
      'new',
      '-d',
      '-x',
      '150',
      '-y',
      '50',
      '-c',
      work,
      shellLine([...PROGRAMS.claude!, '--permission-mode', mode, '--allowedTools', 'Bash']),
    );
    this.tmux('pipe-pane', `cat > ${shellLine([join(planhold.home, 'raw')])}`);
    await this.shows('❯');
    await sleep(1500);
  }

  async shows(text: string | RegExp): Promise<void> {
    await expect.poll(() => this.screen, { timeout: 60_000 }).toMatch(text);
  }

  /** Types a line. The model answers it with this script. */
  async type(line: string, script: Script = []): Promise<void> {
    this.stage.model.script = script;
    this.tmux('send-keys', '-l', line);
    await sleep(600);
    this.tmux('send-keys', 'Enter');
  }

  /** Runs the script to its end. */
  async turn(line: string, script: Script): Promise<void> {
    const end = `Finished ${Math.random().toString(36).slice(2, 8)}`;
    await this.type(line, [...script, { say: end }]);
    await this.shows(end);
  }

  /** Answers Claude Code's own permission prompt with yes. */
  async permit(): Promise<void> {
    await this.shows('Do you want to proceed?');
    await sleep(600);
    this.tmux('send-keys', 'Enter');
  }

  async escape(): Promise<void> {
    this.tmux('send-keys', 'Escape');
    await this.shows(/Interrupted|Rejected Claude's plan/);
    await sleep(1500);
  }

  stop(): void {
    // After /exit the server has ended by itself.
    spawnSync('tmux', ['-S', join(this.stage.planhold.home, 'tmux'), 'kill-server']);
  }
}
