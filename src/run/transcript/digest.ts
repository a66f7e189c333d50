// Turns a transcript into a masked digest for each run in it. Only the run that is being read is held in memory.
import { lastRemarks } from '../../formats/transcripts/conventions.ts';
import type { Happening, ToolCalled } from '../../formats/transcripts/happenings.ts';
import { Transcript } from '../../formats/transcripts/read-transcript.ts';
import type { Digest, DigestCall, DigestEntry } from '../../plan/api/transcripts.ts';
import { LIMITS } from '../../plan/model/limits.ts';
import type { Usage } from '../../plan/model/observed.ts';
import { baseName, pathWithin, withSlashes } from '../../shell/core/paths.ts';
import { describeCall, describeEnd, maskedStart } from './describe-call.ts';

const LONGEST_MESSAGE = 4000;
const LONGEST_REMARK = 600;
const LONGEST_PLAN = 1_000_000;
/** Of a digest's JSON. With the results that are added later, it stays within what the server takes. */
const MOST_CHARACTERS = 8_000_000;

export const NO_RUN = 'The transcript has no approved plan and no call, so there is no run to record.';

class Digester {
  readonly transcript = new Transcript();
  /** The runs that have ended, until they are taken. */
  readonly finished: Digest[] = [];
  private run?: Digest;
  private characters = 0;
  private root?: string;
  private calls = new Map<string, DigestCall>();
  private replies = new Map<string, Usage>();
  private todos?: string[];
  private said?: string;
  private remark?: string;
  /** What the agent has said since its last call, and when it last did anything. */
  private closing?: string;
  private workedAt?: string;

  add(happening: Happening): void {
    const { at } = this.transcript;
    switch (happening.type) {
      case 'plan':
        this.endRun(true);
        this.begin(maskedStart(happening.text, LONGEST_PLAN));
        return;
      case 'prompt':
        if (!happening.isAside || this.closing) this.endTurn();
        this.keep({ type: 'prompt', at, text: maskedStart(happening.text, LONGEST_MESSAGE) });
        return;
      case 'interrupt':
        for (const call of this.calls.values()) call.outcome = 'interrupted';
        this.calls.clear();
        this.endTurn();
        return;
      case 'todos':
        this.todos = happening.titles.slice(0, 20).map((title) => maskedStart(title, 200));
        return;
      case 'usage':
        this.replies.set(happening.reply, happening.usage);
        return;
      case 'said':
        this.closing = happening.text;
        this.said = maskedStart(lastRemarks(this.remark, happening.text), LONGEST_REMARK);
        this.remark = happening.text;
        break;
      case 'call':
        this.addCall(happening);
        break;
      case 'result': {
        const call = this.calls.get(happening.id);
        if (!call) return;
        Object.assign(call, structuredClone(describeEnd(happening)), {
          durationMs: Date.parse(at) - Date.parse(call.at),
        });
        if (call.outcome !== 'unknown') this.calls.delete(happening.id);
        else if (!call.isShell) Object.assign(call, { outcome: 'ok' });
      }
    }
    this.workedAt = at;
  }

  private get cwd(): string {
    return withSlashes(this.transcript.reader?.cwd ?? '.');
  }

  private begin(plan: string | undefined): Digest {
    // After a `cd`, the agent's folder is below the project's.
    if (!this.root || pathWithin(this.root, this.cwd) === undefined) this.root = this.cwd;
    const project =
      baseName(this.root)
        .replace(/\p{Cc}|^\.$/gu, '')
        .slice(0, 200) || undefined;
    const { reader, at } = this.transcript;
    this.run = { agent: reader?.agent ?? 'Claude Code', project, at, plan, entries: [] };
    this.characters = 0;
    return this.run;
  }

  /** A run that is too long for one record goes on in another. */
  private keep<Entry extends DigestEntry>(entry: Entry): Entry {
    let run = this.run ?? this.begin(undefined);
    const isFull = run.entries.length >= LIMITS.transcriptEntries - 1 || this.characters > MOST_CHARACTERS;
    if (isFull && entry.type !== 'stop') {
      this.finished.push(run);
      run = this.begin(run.plan);
      this.calls.clear();
    }
    // A copy, because a part of a string keeps the whole line in memory.
    const json = JSON.stringify(entry);
    const kept: Entry = JSON.parse(json);
    this.characters += json.length + LONGEST_REMARK / 4;
    run.entries.push(kept);
    return kept;
  }

  private addCall(called: ToolCalled): void {
    if (!this.run || this.root === '.') this.root = this.cwd;
    const call = describeCall(called, { root: this.root ?? this.cwd, cwd: this.cwd }, this.transcript.at);
    const clues = !called.worker && { todos: this.todos, said: call.changes ? this.said : undefined };
    const kept = this.keep({ ...call, ...clues });
    this.calls.set(called.id, kept);
    if (!called.worker) this.closing = undefined;
  }

  private endTurn(): void {
    if (!this.workedAt) return;
    const replies = [...this.replies.values()];
    const sum = (count: 'inputTokens' | 'outputTokens'): number => replies.reduce((all, one) => all + one[count], 0);
    const model = replies.at(-1)?.model?.slice(0, 200);
    this.keep({
      type: 'stop',
      at: this.workedAt,
      message: this.closing && maskedStart(this.closing, LONGEST_MESSAGE),
      usage:
        replies.length > 0 ? { model, inputTokens: sum('inputTokens'), outputTokens: sum('outputTokens') } : undefined,
    });
    this.replies.clear();
    this.said = this.remark = this.closing = this.workedAt = undefined;
  }

  /** What comes before the first plan is a run of its own only if the agent did more than prepare that plan. */
  endRun(isBeforePlan = false): void {
    this.endTurn();
    const calls = this.run?.entries.filter((entry) => entry.type === 'call') ?? [];
    const didWork = calls.some(
      ({ changes, paths, wouldHold }) => !isBeforePlan || wouldHold || (changes && paths.length > 0),
    );
    if (this.run && (this.run.plan !== undefined || didWork)) this.finished.push(this.run);
    this.calls.clear();
    this.run = this.todos = undefined;
  }
}

async function* linesOf(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = '';
  for await (const chunk of chunks) {
    const lines = decoder.decode(chunk, { stream: true }).split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? '';
    yield lines;
  }
  yield [rest];
}

/** Hands each run to `take` as soon as it has been read. `skipped` counts the lines that were cut or not known. */
export async function digestTranscript<Taken>(
  chunks: AsyncIterable<Uint8Array>,
  take: (digest: Digest) => Taken | Promise<Taken>,
): Promise<{ runs: Taken[]; skipped: number }> {
  const digester = new Digester();
  const runs: Taken[] = [];
  const handOver = async (): Promise<void> => {
    for (const digest of digester.finished.splice(0)) runs.push(await take(digest));
  };
  for await (const lines of linesOf(chunks)) {
    for (const line of lines) for (const happening of digester.transcript.read(line)) digester.add(happening);
    await handOver();
  }
  digester.endRun();
  await handOver();
  return { runs, skipped: digester.transcript.skipped };
}
