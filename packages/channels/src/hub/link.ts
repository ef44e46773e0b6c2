import { EventEmitter, once, setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageWithCause } from "../common/errors.js";
import { type Channel, type Incoming, RateLimited, SetupError } from "../contract.js";
import type { ChannelStatus, Timing } from "./types.js";

const MAX_BACKOFF = 60;
const MAX_TRIES = 8;
const CLOSE_WAIT_MS = 3000;
const MAX_RATE_LIMIT_MS = 5 * 60_000;

export interface LinkOptions {
  name: string;
  open(): Promise<Channel>;
  timing: Timing;
  /** Takes this channel's credentials out of a text. */
  conceal(text: string): string;
  onMessage(message: Incoming): void;
  onStatus(status: ChannelStatus): void;
}

/** Keeps one channel connected, and makes calls on it. */
export class Link {
  status: ChannelStatus;
  private channel: Channel | undefined;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly closing = new AbortController();
  private readonly running: Promise<void>;

  constructor(private readonly options: LinkOptions) {
    setMaxListeners(0, this.closing.signal);
    this.status = { channel: options.name, state: "connecting" };
    this.running = Promise.resolve().then(() => this.keepConnected());
  }

  async started(): Promise<ChannelStatus> {
    while (this.status.state === "connecting" && !this.status.problem) await once(this.changes, "status");
    return this.status;
  }

  /** Waits for the connection, and out of rate limits. Nothing else is tried twice: it may have been delivered. */
  async call<Result>(action: (channel: Channel) => Promise<Result> | Result): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await action(await this.connected());
      } catch (error) {
        const wait = error instanceof RateLimited && (error.retryAfterMs ?? this.backoff(tries - 1));
        if (wait === false || wait > MAX_RATE_LIMIT_MS || tries === MAX_TRIES) {
          throw new Error(`${this.options.name}: ${this.options.conceal(messageWithCause(error))}`);
        }
        await this.pause(wait);
      }
    }
  }

  async close(): Promise<void> {
    this.closing.abort();
    this.report("closed");
    // A request that cannot be aborted must not hold up a shutdown.
    await Promise.race([this.running, sleep(CLOSE_WAIT_MS, undefined, { ref: false })]);
  }

  private async connected(): Promise<Channel> {
    let signal: AbortSignal | undefined;
    while (this.status.state === "connecting" && !signal?.aborted) {
      signal ??= AbortSignal.timeout(this.options.timing.connectWaitMs);
      await once(this.changes, "status", { signal }).catch(() => {});
    }
    if (this.status.state === "connected" && this.channel) return this.channel;
    throw new Error(`not connected (${this.status.problem ?? this.status.state})`);
  }

  private async keepConnected(): Promise<void> {
    const { signal } = this.closing;
    for (let failures = 0; !signal.aborted; failures++) {
      const began = Date.now();
      const error = await this.connectOnce().then(
        () => new Error("the connection was closed"),
        (cause: unknown) => cause,
      );
      // A connection that drops at once must not restart the backoff.
      const lasted = Date.now() - began > this.options.timing.backoffMs * MAX_BACKOFF;
      if (this.status.state === "connected" && lasted) failures = 0;
      this.report(error instanceof SetupError ? "failed" : "connecting", messageWithCause(error));
      if (error instanceof SetupError) return;
      await this.pause(
        Math.max(this.backoff(failures), (error instanceof RateLimited && error.retryAfterMs) || 0),
      );
    }
  }

  private async connectOnce(): Promise<void> {
    this.channel ??= await this.options.open();
    if (this.closing.signal.aborted) return;
    const attempt = new AbortController();
    const stop = () => attempt.abort();
    this.closing.signal.addEventListener("abort", stop);
    try {
      await this.channel.listen({
        signal: attempt.signal,
        ready: () => attempt.signal.aborted || this.report("connected"),
        message: this.options.onMessage,
      });
    } finally {
      this.closing.signal.removeEventListener("abort", stop);
      stop();
    }
  }

  private backoff(failures: number): number {
    return this.options.timing.backoffMs * Math.min(2 ** failures, MAX_BACKOFF) * (0.75 + Math.random() / 2);
  }

  private pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.closing.signal }).catch(() => {});
  }

  private report(state: ChannelStatus["state"], cause?: string): void {
    const problem = cause && this.options.conceal(cause);
    const { status } = this;
    if (status.state === "closed" || (status.state === state && status.problem === problem)) return;
    this.status = { channel: status.channel, state, ...(problem && { problem }) };
    this.changes.emit("status");
    this.options.onStatus(this.status);
  }
}
