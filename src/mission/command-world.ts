// Implements `World` with external programs. None is run through a shell: a subtask reaches them on standard input and in variables.
import { spawn } from 'node:child_process';
import { Problem } from '../plan/model/problem.ts';
import { programCall } from '../process/program-call.ts';
import { shellLine } from '../shell/quote.ts';
import { Refusal, type SceneObject, type Subtask, type World } from './world.ts';

/** Each is a program and its arguments. */
export interface WorldCommands {
  objects: string[];
  act: string[];
  check: string[];
  substitute?: string[];
  progress?: string[];
}

interface ProcessResult {
  status: number;
  output: string;
  /** In words, for the record. */
  reason: string;
}

/** EX_NOPERM of sysexits.h. */
const REFUSED = 77;
const MOST_OUTPUT = 10_000_000;
const KILL_AFTER_MS = 3000;
const LAST_OUTPUT_MS = 1000;

/** Splits at spaces outside quotes. A backslash is an ordinary character, as Windows paths need. */
export function commandWords(line: string): string[] {
  const bare = line.replace(/"[^"]*"|'[^']*'/g, 'x');
  if (!bare.trim() || /["'|;&<>`$]/.test(bare)) {
    const detail = `Give a program and its arguments, not a shell line: ${line}`;
    throw new Problem('invalid_request', `${detail}\nPut pipes, variables and redirections in a script.`);
  }
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

function environmentFor(subtask: Subtask | undefined): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !/^PLANHOLD_(?:\w*TOKEN|LLM_KEY)$/.test(name));
  const { action = '', condition = '', object } = subtask ?? {};
  const data = { PLANHOLD_ACTION: action, PLANHOLD_CONDITION: condition, PLANHOLD_OBJECT: object ?? '' };
  return { ...Object.fromEntries(inherited), ...data };
}

function run([program = '', ...args]: string[], signal: AbortSignal, subtask?: Subtask): Promise<ProcessResult> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const call = programCall([program, ...args]);
    const child = spawn(call.file, call.args, { ...call.options, env: environmentFor(subtask), windowsHide: true });
    const stop = (): void => {
      child.kill();
      setTimeout(() => child.kill('SIGKILL'), KILL_AFTER_MS).unref();
    };
    let [output, stderr] = ['', ''];
    signal.addEventListener('abort', stop);
    child.stdout.setEncoding('utf8').on('data', (text) => {
      if (output.length > MOST_OUTPUT) stop();
      else output += text;
    });
    child.stderr.setEncoding('utf8').on('data', (text) => (stderr = (stderr + text).slice(-2000)));
    // A program need not read its input.
    child.stdin.on('error', () => {}).end(`${JSON.stringify(subtask ?? {})}\n`);
    child.on('error', ({ message }) => reject(new Error(`${program} could not be started: ${message}`)));
    // Something that it left running may hold the pipes open.
    child.on('exit', () => setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], LAST_OUTPUT_MS).unref());
    child.on('close', (status, killedBy) => {
      signal.removeEventListener('abort', stop);
      const how = killedBy ? `was ended by ${killedBy}` : `exited with status ${status}`;
      const reason = stderr.trim() || output.trim() || `${program} ${how}.`;
      resolve({ status: status ?? -1, output: output.trim(), reason });
    });
  });
}

async function outputOf(ending: Promise<ProcessResult>): Promise<string> {
  const { status, output, reason } = await ending;
  if (status !== 0) throw status === REFUSED ? new Refusal(reason) : new Error(reason);
  return output;
}

/** A JSON array, or a name on each line. */
function objectsIn(output: string): (string | SceneObject)[] {
  return /^\[\s*["{\]]/.test(output) ? JSON.parse(output) : output.split(/\r?\n/).filter((line) => line.trim());
}

export function commandWorld({ objects, act, check, substitute, progress }: WorldCommands): World {
  return {
    listObjects: async (signal) => objectsIn(await outputOf(run(objects, signal))),
    act: (subtask, signal) => outputOf(run(act, signal, subtask)),
    async check(subtask, signal) {
      const { status, output, reason } = await run(check, signal, subtask);
      if (status !== 0 && status !== 1) throw new Error(reason);
      return { holds: status === 0, evidence: status === 0 ? output : reason };
    },
    substitute: substitute && ((subtask, signal) => outputOf(run(substitute, signal, subtask))),
    progress:
      progress &&
      (async (subtask, signal) => {
        const output = await outputOf(run(progress, signal, subtask));
        return /^(?:0|1|[01]?\.\d+)$/.test(output) ? Number(output) : output;
      }),
    describe: (action) => `PLANHOLD_ACTION=${shellLine([action])} ${shellLine(act)}`,
  };
}
