export const STOPPED = "Stopped.";

/** What is under way, by session, so that it can be stopped and waited for. */
export class Work {
  private readonly closing = new AbortController();
  private readonly running = new Map<Promise<unknown>, { key: string; stop: AbortController }>();
  /** Aborts when the agent closes. */
  readonly signal: AbortSignal = this.closing.signal;

  run<Result>(
    key: string,
    task: (signal: AbortSignal) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const stop = new AbortController();
    if (this.signal.aborted) stop.abort(this.signal.reason);
    const result = task(signal ? AbortSignal.any([stop.signal, signal]) : stop.signal);
    const ended = result.catch(() => {}).finally(() => this.running.delete(ended));
    this.running.set(ended, { key, stop });
    return result;
  }

  busy(key: string): boolean {
    return [...this.running.values()].some((work) => work.key === key);
  }

  /** Says whether anything was running. */
  stop(key: string): boolean {
    const own = [...this.running.values()].filter((work) => work.key === key);
    for (const { stop } of own) stop.abort(new Error(STOPPED));
    return own.length > 0;
  }

  async settled(): Promise<void> {
    while (this.running.size > 0) await Promise.all(this.running.keys());
  }

  close(): Promise<void> {
    this.closing.abort(new Error("The agent is stopping."));
    for (const { stop } of this.running.values()) stop.abort(this.signal.reason);
    return this.settled();
  }
}
