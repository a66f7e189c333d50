// Plays a transcript's digest through `observe`, as if a hook had sent it.
import { readPlan } from '../../formats/index.ts';
import { type ActivityEntry, hashOfEntries, isCall, WOULD_HOLD } from '../../plan/api/activity.ts';
import type { Digest, DigestCall, DigestEntry } from '../../plan/api/transcripts.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import type { ParsedPlan } from '../../plan/model/parsed-plan.ts';
import { Problem } from '../../plan/model/problem.ts';
import type { Actor } from '../../plan/model/schema.ts';
import { create } from '../../plan/rules/create.ts';
import { Transaction } from '../../plan/rules/transaction.ts';
import { sha256Hex } from '../../plan/text/hash.ts';
import { clipped } from '../../plan/text/wording.ts';
import { analyse } from '../../shell/analyse.ts';
import { type Observation, observe } from '../observe.ts';
import { NEW_RUN, type RunState } from '../run-state.ts';

const LONGEST_SUMMARY = 500;
const MOST_FINDINGS = 50;
const LONGEST_TITLE = 100;
/** Later prompts are notes in the last step. */
const MOST_PROMPTS = LIMITS.steps / 10;

const oneLine = (text: string, most: number): string => clipped(text.replace(/\s+/g, ' ').trim(), most);

/** For each call that begins a step, the prompt that it follows. A prompt that led to no call is no step. */
function promptsOf(entries: readonly DigestEntry[]): Map<DigestEntry, string> {
  const prompts = new Map<DigestEntry, string>();
  let prompt: string | undefined = 'Before the first prompt';
  for (const entry of entries) {
    if (entry.type === 'prompt') prompt = entry.text || 'A prompt';
    else if (entry.type === 'call' && prompt && prompts.size < MOST_PROMPTS) {
      prompts.set(entry, prompt);
      prompt = undefined;
    }
  }
  return prompts;
}

function planOfPrompts(prompts: string[]): ParsedPlan {
  const steps = (prompts.length > 0 ? prompts : ['No call was made']).map((prompt, at) => {
    const title = oneLine(prompt, LONGEST_TITLE);
    return {
      title,
      description: title === prompt ? '' : prompt,
      dependsOn: at > 0 ? [at - 1] : [],
      irreversible: false,
    };
  });
  return { format: 'prompts', native: false, partial: false, title: steps[0]?.title, steps };
}

/** A plan that cannot be read must not cost the run its record. */
function readable(text: string | undefined): ParsedPlan | undefined {
  try {
    return text === undefined ? undefined : readPlan(text);
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

export class Replay {
  readonly tx: Transaction;
  /** The plan's text, or else the prompts. */
  readonly source: string;
  /** In the order of their `seq`. */
  readonly entries: ActivityEntry[] = [];
  run: RunState = NEW_RUN;
  private readonly stepsBegun = new Map<DigestEntry, string | undefined>();
  private promptStep?: string;

  constructor({ agent, project, at, plan, entries }: Digest, id: string) {
    const written = readable(plan);
    const prompts = written ? new Map<DigestEntry, string>() : promptsOf(entries);
    const draft = written ?? planOfPrompts([...prompts.values()]);
    this.source = plan ?? [...prompts.values()].join('\n\n');
    this.tx = new Transaction(null, { at, actor: { id: 'transcript', name: agent, role: 'agent' } });
    // Nobody was asked through Planhold, so the record must not open with a review.
    create(this.tx, { id, project, agent, draft: { ...draft, depth: 'standard' }, hash: sha256Hex(this.source) });
    const { steps } = this.tx.state.content;
    for (const [position, call] of [...prompts.keys()].entries()) this.stepsBegun.set(call, steps[position]?.uid);
  }

  /** Takes the digest's own entries, in order. */
  play(entry: DigestEntry): void {
    if (entry.at > this.tx.context.at) this.tx.context = { ...this.tx.context, at: entry.at };
    if (entry.type === 'call') this.playCall(entry);
    else this.observe(entry);
  }

  /** Seals the calls, and ends the log with who imported it. `hash` is the digest's. */
  finish(hash: string, actor: Actor, at: string): void {
    this.observe({ type: 'left', because: 'ended' });
    this.raiseWouldHold();
    const { lastSeq: upTo, calls } = this.run;
    if (upTo > 0) this.tx.emit('activity_sealed', { after: 0, upTo, hash: hashOfEntries(this.entries), calls });
    this.run = { ...this.run, sealed: upTo };
    this.tx.context = { at, actor };
    this.tx.emit('record_imported', { id: this.tx.state.id, hash, transcript: true });
  }

  /** As findings they are in the log, and so in the plan's JSON. */
  private raiseWouldHold(): void {
    const held = new Map(
      this.entries
        .filter(isCall)
        .flatMap((call) => (call.wouldHold && call.outcome !== 'refused' ? [[call.summary, call]] : [])),
    );
    for (const { summary, step, wouldHold = '' } of [...held.values()].slice(0, MOST_FINDINGS)) {
      const message = `${clipped(summary, 200)} — ${wouldHold}`;
      this.tx.emit('finding_raised', {
        finding: {
          code: WOULD_HOLD,
          severity: 'warning',
          step: step ?? undefined,
          message,
          remedy: 'Planhold would have held this call. Check what it did.',
        },
      });
    }
  }

  private playCall(call: DigestCall): void {
    const { id: key, tool, summary, paths, changes, wouldHold, todos, symbols, said, outcome, error } = call;
    this.promptStep = this.stepsBegun.get(call) ?? this.promptStep;
    const command = call.isShell ? summary : undefined;
    const hasChecks = this.tx.state.content.fields.checks.length > 0;
    this.observe({
      type: 'start',
      key: `${key} `,
      callId: key,
      tool,
      summary: oneLine(summary, LONGEST_SUMMARY),
      paths,
      changes,
      worker: call.worker ?? null,
      ...(wouldHold && { wouldHold }),
      clues: { promptStep: this.promptStep, todos, symbols, command },
      commands: command && hasChecks ? analyse(command).commands : undefined,
      refusal: outcome === 'refused' ? oneLine(error ?? '', 200) : undefined,
    });
    const { exitCode, durationMs } = call;
    if (outcome !== 'refused')
      this.observe({ type: 'end', key: `${key} `, outcome, exitCode, durationMs, error, said });
  }

  private observe(observation: Observation): void {
    const { run, entries, events } = observe(this.tx.state, this.run, observation, this.tx.context.at);
    this.run = run;
    for (const entry of entries) this.entries[entry.seq - 1] = entry;
    for (const { type, data } of events) this.tx.emit(type, data);
  }
}
