// What the hook remembers of a conversation on the agent's machine: where it came from, and which plan held it.
// A server cannot know either, since no payload names a cleared conversation and the store may be another one.
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { PlanVersion } from '../../plan/api/gate.ts';
import { sha256Hex } from '../../plan/text/hash.ts';
import type { Origin } from './adapter.ts';
import { LateResults } from './late-results.ts';
import { isInside, projectRoot } from './project.ts';

interface Remembered {
  /** Without git, the folder in which the conversation began is its project's. */
  root: string;
  /** The conversations that it came from, newest first. */
  continues: string[];
  /** The conversation that followed it after a clear. */
  next?: string;
  /** Its transcript has been searched for ancestors. */
  isTraced?: boolean;
  /** For a fork: the folder's latest conversation, taken as its parent if the transcript names none. */
  likelyParent?: string;
  lastPlan?: PlanVersion;
  /** How many of its events did not reach the server, which has yet to be told. */
  unsent?: number;
}

const KEEP_MS = 90 * 86_400_000;
const MOST_ANCESTORS = 50;
/** In /proc/PID/stat, after the program's name. */
const START_TIME_FIELD = 19;

/** A process id with its start time, where the system gives that, because ids are used again. */
function processName(pid: string): string {
  try {
    return `process ${pid} ${
      readFileSync(`/proc/${Number(pid)}/stat`, 'utf8')
        .split(') ')
        .at(-1)
        ?.split(' ')[START_TIME_FIELD]
    }`;
  } catch {
    return `process ${pid}`;
  }
}

export class ConversationMemory {
  private readonly folder: string;
  private readonly agent: string;

  constructor(folder: string, agent: string) {
    this.folder = folder;
    this.agent = agent;
  }

  /** `isWorking`: the agent is about to act, so a fork's parent must be settled now. */
  recall(session: string, origin: Origin, isWorking: boolean): Remembered {
    const known = this.read<Remembered>(session);
    const root = projectRoot(origin.cwd, known && isInside(origin.cwd, known.root) ? known.root : origin.cwd);
    const pointers = [`folder ${root}`, ...(origin.pid ? [processName(origin.pid)] : [])];
    const [ofFolder, ofProcess] = pointers.map((name) => this.read<string>(name));
    const memory: Remembered = { continues: [], ...known, root };
    if (!known) {
      this.prune();
      const cleared = origin.start === 'clear' ? (ofProcess ?? ofFolder) : origin.start ? undefined : ofProcess;
      if (cleared) this.inherit(memory, session, [cleared], true);
      if (origin.start === 'fork') memory.likelyParent = ofProcess ?? ofFolder;
    }
    if (!memory.isTraced && isWorking) {
      const named = (origin.ancestors?.() ?? []).flatMap((first) => this.withSuccessors(first));
      this.inherit(memory, session, named.length > 0 || !memory.likelyParent ? named : [memory.likelyParent], false);
      memory.isTraced = true;
    }
    if (ofFolder !== session || (origin.pid && ofProcess !== session))
      for (const name of pointers) this.write(name, session);
    if (JSON.stringify(memory) !== JSON.stringify(known)) this.write(session, memory);
    return memory;
  }

  /** Null forgets the plan. */
  keepLastPlan(session: string, lastPlan: PlanVersion | null): void {
    const memory = this.read<Remembered>(session);
    if (!memory || (memory.lastPlan?.id === lastPlan?.id && (memory.lastPlan?.seq ?? 0) >= (lastPlan?.seq ?? 0)))
      return;
    this.write(session, { ...memory, lastPlan: lastPlan ?? undefined });
  }

  keepUnsent(session: string, unsent: number): void {
    const memory = this.read<Remembered>(session);
    if (memory) this.write(session, { ...memory, unsent });
  }

  lateResults(session: string): LateResults {
    return new LateResults(`${this.pathOf(session)}.late`);
  }

  /** A transcript names only the first conversation of its process, so the later ones count too. Newest first. */
  private withSuccessors(first: string): string[] {
    const line = new Set([first]);
    for (const session of line) line.add(this.read<Remembered>(session)?.next ?? session);
    return [...line].reverse();
  }

  private inherit(memory: Remembered, session: string, parents: string[], isSuccessor: boolean): void {
    for (const parent of parents.filter((other) => other !== session)) {
      const before = this.read<Remembered>(parent);
      memory.continues = [...new Set([...memory.continues, parent, ...(before?.continues ?? [])])].slice(
        0,
        MOST_ANCESTORS,
      );
      memory.lastPlan ??= before?.lastPlan;
      if (before && isSuccessor) this.write(parent, { ...before, next: session });
    }
  }

  private pathOf(name: string): string {
    return join(this.folder, `${sha256Hex(`${this.agent} ${name}`).slice(0, 32)}.json`);
  }

  private read<Value>(name: string): Value | undefined {
    try {
      return JSON.parse(readFileSync(this.pathOf(name), 'utf8'));
    } catch {
      return undefined;
    }
  }

  /** A home folder that cannot be written, as in some containers, must not refuse every call. */
  private write(name: string, value: unknown): void {
    const path = this.pathOf(name);
    try {
      mkdirSync(this.folder, { recursive: true, mode: 0o700 });
      writeFileSync(`${path}.${process.pid}`, JSON.stringify(value), { mode: 0o600 });
      renameSync(`${path}.${process.pid}`, path);
    } catch {}
  }

  private prune(): void {
    try {
      for (const path of readdirSync(this.folder).map((name) => join(this.folder, name))) {
        if (statSync(path).mtimeMs < Date.now() - KEEP_MS) rmSync(path, { recursive: true });
      }
    } catch {}
  }
}
