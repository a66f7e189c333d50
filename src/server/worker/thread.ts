// The worker thread's entry point. Any error but a Problem ends the thread, and so reaches its caller.
import { parentPort } from 'node:worker_threads';
import { Problem } from '../../plan/model/problem.ts';
import { type Job, type JobAnswer, type JobRequest, plainProblem } from './job.ts';

async function answerTo({ module, name, args }: JobRequest): Promise<JobAnswer> {
  const exported: Partial<Job<unknown[]>>[] = Object.values(await import(module));
  const run = exported.find((job) => job.run?.name === name)?.run;
  if (!run) throw new RangeError(`${module} exports no job named ${name}`);
  try {
    return { result: run(...args) };
  } catch (error) {
    if (error instanceof Problem) return { problem: plainProblem(error) };
    throw error;
  }
}

parentPort?.on('message', async (request: JobRequest) => parentPort?.postMessage(await answerTo(request)));
