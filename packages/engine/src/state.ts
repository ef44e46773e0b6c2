import { Recent } from "@clawsentry/common";

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json | undefined };

/**
 * One session's entries, for the length of one update. Values are JSON. Treat what `get` returns as
 * read-only and `set` a new value, since a home saves only the keys that were set or deleted.
 */
export interface SessionState {
  get(key: string): unknown;
  set(key: string, value: unknown): void;
  delete(key: string): void;
}

/** Where session state lives: memory or a database. */
export interface StatePort {
  /**
   * Runs `work` as if alone on the session, and saves its changes. If it throws, nothing is saved.
   * `work` is synchronous and has no other side effect, so a shared home may run it again on a conflict.
   */
  update<Result>(sessionId: string, work: (state: SessionState) => Result): Result | Promise<Result>;
}

/** A view of `entries` that holds changes back. A deleted key maps to undefined. */
export class StateDraft implements SessionState {
  readonly changes = new Map<string, unknown>();

  constructor(private readonly entries: { get(key: string): unknown } | undefined) {}

  get(key: string): unknown {
    return this.changes.has(key) ? this.changes.get(key) : this.entries?.get(key);
  }

  set(key: string, value: unknown): void {
    this.changes.set(key, value);
  }

  delete(key: string): void {
    this.changes.set(key, undefined);
  }

  applyTo(entries: Map<string, unknown>): void {
    for (const [key, value] of this.changes) {
      if (value === undefined) entries.delete(key);
      else entries.set(key, value);
    }
  }
}

/** Keeps state in this process, and forgets the sessions that were idle longest. */
export function memoryState(maxSessions = 10_000): StatePort {
  const sessions = new Recent<Map<string, unknown>>(maxSessions);
  let newest: string | undefined;
  return {
    update(sessionId, work) {
      const entries = sessions.get(sessionId) ?? new Map<string, unknown>();
      const draft = new StateDraft(entries);
      const result = work(draft);
      draft.applyTo(entries);
      if (sessionId !== newest) {
        newest = sessionId;
        sessions.set(sessionId, entries);
      }
      return result;
    },
  };
}
