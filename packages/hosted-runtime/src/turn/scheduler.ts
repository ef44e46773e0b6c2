import { KeyedQueue } from "@clawsentry/common/queue";
import {
  type CheckedTurnRequest,
  expiryOf,
  type TurnResponse,
  WorkerError,
} from "@clawsentry/hosted-contract";
import { ModelError } from "@clawsentry/models";
import { runHostedTurn, type Services, type TurnListener } from "./turn.js";

const MAX_OPEN_TURNS = 256;
/** Calls stop at the delegation's expiry. The model may still word its reply. */
const TIME_AFTER_EXPIRY_MS = 60_000;

const stopping = () => new WorkerError(503, "the worker is stopping: send the turn again");

/** Runs a session's turns one at a time. A turn outlives its connection, so that a retry finds its result. */
export class Scheduler {
  private readonly queue = new KeyedQueue();
  private readonly open = new Map<AbortController, Promise<unknown>>();
  private draining = false;

  constructor(private readonly services: Services) {}

  /** Rejects only with a `WorkerError`. */
  async run(request: CheckedTurnRequest, listener: TurnListener = {}): Promise<TurnResponse> {
    if (this.draining) throw stopping();
    if (this.open.size >= MAX_OPEN_TURNS)
      throw new WorkerError(429, `${MAX_OPEN_TURNS} turns are open already`);
    const stop = new AbortController();
    const deadline = setTimeout(
      () => stop.abort(new WorkerError(504, "the turn outlasted its trusted context")),
      expiryOf(request.trusted_context.expires_at) + TIME_AFTER_EXPIRY_MS - Date.now(),
    );
    const work = () => this.runAlone(request, stop, listener);
    const turn = this.queue.run(request.session_id, work, stop.signal);
    this.open.set(stop, turn);
    try {
      return await turn;
    } catch (error) {
      if (error instanceof WorkerError) throw error;
      const { message } = error as Error;
      this.services.onWarning(`A turn failed: ${message}`);
      throw new WorkerError(error instanceof ModelError ? 502 : 500, message);
    } finally {
      clearTimeout(deadline);
      this.open.delete(stop);
    }
  }

  private async runAlone(request: CheckedTurnRequest, stop: AbortController, listener: TurnListener) {
    const lock = await this.services.workspace.lockSession(request.session_id, stop.signal);
    const checkHeld = () => {
      try {
        lock.checkHeld();
      } catch (error) {
        stop.abort(error);
        throw error;
      }
    };
    try {
      return await runHostedTurn(this.services, request, { signal: stop.signal, checkHeld }, listener);
    } finally {
      lock.release();
    }
  }

  /** Why a new turn would be refused, in a word. */
  async trouble(): Promise<string | undefined> {
    return this.draining ? "stopping" : (await this.services.workspace.trouble())?.status;
  }

  /** Takes no more turns, and cancels those that have not ended in time. A retry resumes them. */
  async drain(graceMs: number): Promise<void> {
    this.draining = true;
    const timer = setTimeout(() => {
      for (const stop of this.open.keys()) stop.abort(stopping());
    }, graceMs);
    await Promise.allSettled(this.open.values());
    clearTimeout(timer);
  }
}
