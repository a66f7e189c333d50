// Runs a layout in a worker, and stops the worker when nobody waits for the result.
import { layOut } from '../layout/index.ts';
import type { Layout, LayoutInput } from '../layout/types.ts';
import type { Scene } from './scene.ts';

export interface SceneJob {
  /** Undefined while a worker has it. */
  scene: Scene | undefined;
  /** Sets the worker going if need be. Returns a function that stops waiting. */
  whenDone(done: (scene: Scene) => void): () => void;
}

/** Falls back to the main thread if the worker cannot be loaded. */
export function workerJob(
  input: LayoutInput,
  previous: Layout | undefined,
  toScene: (layout: Layout) => Scene,
): SceneJob {
  const waiting = new Set<(scene: Scene) => void>();
  let worker: Worker | undefined;
  const stop = (): void => {
    worker?.terminate();
    worker = undefined;
  };
  const finish = (layout: Layout): void => {
    stop();
    job.scene = toScene(layout);
    for (const done of waiting) done(job.scene);
  };
  const start = (): void => {
    worker = new Worker(new URL('./layout-worker.ts', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }: MessageEvent<Layout>): void => finish(data);
    worker.onerror = (): void => finish(layOut(input, previous));
    worker.postMessage({ input, previous });
  };
  const job: SceneJob = {
    scene: undefined,
    whenDone(done) {
      if (!worker && !job.scene) start();
      waiting.add(done);
      return () => {
        waiting.delete(done);
        if (waiting.size === 0) stop();
      };
    },
  };
  return job;
}
