/** Runs tasks with the same key one after another. */
export class KeyedLock {
  private readonly tails = new Map<string, Promise<unknown>>();

  async run<Result>(key: string | undefined, task: () => Promise<Result>): Promise<Result> {
    if (key === undefined) return task();
    const result = this.tails.get(key)?.then(task, task) ?? task();
    this.tails.set(key, result);
    try {
      return await result;
    } finally {
      if (this.tails.get(key) === result) this.tails.delete(key);
    }
  }
}
