// The worker thread's entry point. Any error but a Problem ends the thread, and so reaches its caller.
import { parentPort } from 'node:worker_threads';
import { Problem } from '../../plan/model/problem.ts';
import { type JobAnswer, type JobRequest, plainProblem, runJob } from './jobs.ts';

function answerTo(request: JobRequest): JobAnswer {
  try {
    return { result: runJob(request) };
  } catch (error) {
    if (error instanceof Problem) return { problem: plainProblem(error) };
    throw error;
  }
}

parentPort?.on('message', (request: JobRequest) => parentPort?.postMessage(answerTo(request)));
