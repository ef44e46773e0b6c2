/** Rejects as soon as `signal` aborts, even if `work` pays it no heed. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** Runs the jobs of one key in order of arrival, and those of different keys side by side. */
export class KeyedQueue {
  private readonly queues = new Map<string, { tail: Promise<unknown>; length: number }>();

  /** How many jobs run or wait. */
  length(key: string): number {
    return this.queues.get(key)?.length ?? 0;
  }

  /** A job whose signal aborts while it waits never starts. */
  run<Result>(key: string, job: () => Result | Promise<Result>, signal?: AbortSignal): Promise<Result> {
    const queue = this.queues.get(key) ?? { tail: Promise.resolve(), length: 0 };
    this.queues.set(key, queue);
    queue.length++;
    const ahead = queue.tail;
    const result = (signal ? untilAborted(ahead, signal) : ahead).then(job);
    const leave = () => --queue.length === 0 && this.queues.delete(key);
    // A job that gave up waiting must not let the next one pass those ahead.
    queue.tail = result.then(leave, leave).then(() => ahead);
    return result;
  }

  async drained(): Promise<void> {
    while (this.queues.size > 0) await Promise.all([...this.queues.values()].map(({ tail }) => tail));
  }
}
