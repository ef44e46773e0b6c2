import { messageOf } from "@clawsentry/common";
import type { Pending, PendingFolder } from "./pending.js";

const FIRST_WAIT_MS = 5000;
const TIMED_TRIES = 5;
const MAX_TRIES = 8;

export interface ResenderOptions {
  folder: PendingFolder;
  isConnected(channel: string): boolean;
  send(pending: Pending): unknown;
  onWarning(message: string): void;
}

/** Holds the replies that did not reach their chat. No try is spent while a channel is down. */
export class Resender {
  private readonly due = new Map<Pending, number>();

  constructor(private readonly options: ResenderOptions) {}

  add(pending: Pending): void {
    const { failedSends } = pending;
    const wait =
      failedSends < TIMED_TRIES ? FIRST_WAIT_MS * (3 ** failedSends - 1) : Number.POSITIVE_INFINITY;
    this.due.set(pending, Date.now() + wait);
  }

  has(key: string): boolean {
    return [...this.due.keys()].some((pending) => pending.key === key);
  }

  /** Tries those that are due, and those of a session that has just been heard from. */
  flush(heardFrom?: string): void {
    for (const [pending, at] of this.due) {
      const { channel, sessionKey } = pending.origin;
      if ((at > Date.now() && sessionKey !== heardFrom) || !this.options.isConnected(channel)) continue;
      this.due.delete(pending);
      void this.resend(pending);
    }
  }

  private async resend(pending: Pending): Promise<void> {
    const { folder, send, onWarning } = this.options;
    try {
      await send(pending);
      folder.remove(pending);
    } catch (error) {
      if (++pending.failedSends < MAX_TRIES) {
        folder.save(pending);
        return this.add(pending);
      }
      folder.remove(pending);
      onWarning(`A reply is only in the history of ${pending.origin.sessionKey}: ${messageOf(error)}`);
    }
  }
}
