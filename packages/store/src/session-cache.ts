import type { SessionState } from "@clawsentry/engine";
import type { Driver, LoadedState, SessionWrite } from "./driver.js";
import { ALWAYS_FITS, storedKey } from "./state-key.js";
import { followsFrom } from "./versions.js";

/** Of JSON text, in all idle sessions together. */
const CACHED_CHARACTERS = 32_000_000;
const EVICT_TO = 0.8;
/** Past this much, a session is dropped once so many transactions have gone by without it. */
const ALWAYS_KEPT_CHARACTERS = 2_000_000;
const STALE_AFTER_USES = 4096;

/** One session's state as this process sees it, with what it has yet to commit. */
export class CachedSession implements SessionState {
  private readonly entries = new Map<string, unknown>();
  private readonly changed = new Set<string>();
  private readonly sizes = new Map<string, number>();
  /** The length of its entries as JSON text. */
  size = 0;
  /** The size at which the cache last counted it. */
  counted = 0;
  lastUse = 0;
  version = 0;
  /** Transactions that have begun and not ended, and those of them still running their work. */
  pins = 0;
  working = 0;
  /** It is ahead of or behind the database, so every transaction on it must start again. */
  spoiled = false;
  loading: Promise<void> | undefined;
  /** Called once a spoiled session has left the cache. */
  waiting: (() => void)[] | undefined;

  constructor(readonly id: string) {}

  fill({ version, rows }: LoadedState): void {
    for (const row of rows) {
      const key = JSON.parse(row.key);
      if (row.value === null) this.entries.delete(key);
      else this.entries.set(key, JSON.parse(row.value));
      this.resize(key, row.value);
    }
    // Earlier releases stored long keys whole. Such an entry moves with the session's next commit.
    for (const row of rows) {
      if (row.key.length <= ALWAYS_FITS || row.value === null) continue;
      const key: string = JSON.parse(row.key);
      if (storedKey(key) === key) continue;
      this.set(key, this.entries.get(key));
      this.entries.delete(key);
      this.changed.add(key);
    }
    this.version = version;
    this.loading = undefined;
  }

  clear(): void {
    this.entries.clear();
    this.sizes.clear();
    this.size = 0;
  }

  get(key: string): unknown {
    return this.entries.get(storedKey(key));
  }

  set(given: string, value: unknown): void {
    const key = storedKey(given);
    if (value === undefined) this.entries.delete(key);
    else this.entries.set(key, value);
    this.changed.add(key);
  }

  delete(key: string): void {
    this.set(key, undefined);
  }

  get dirty(): boolean {
    return this.changed.size > 0;
  }

  takeChanges(): SessionWrite["state"] {
    const changes: SessionWrite["state"] = [];
    for (const key of this.changed) {
      const value = JSON.stringify(this.entries.get(key)) ?? null;
      changes.push({ key: JSON.stringify(key), value });
      this.resize(key, value);
    }
    this.changed.clear();
    return changes;
  }

  private resize(key: string, value: string | null): void {
    const size = value === null ? 0 : key.length + value.length;
    this.size += size - (this.sizes.get(key) ?? 0);
    if (value === null) this.sizes.delete(key);
    else this.sizes.set(key, size);
  }
}

/** Keeps the sessions in use, and the idle ones that were used last, up to a count and a total size. */
export class SessionCache {
  private readonly sessions = new Map<string, CachedSession>();
  private size = 0;
  private uses = 0;

  constructor(
    private readonly driver: Driver,
    private readonly capacity: number,
  ) {}

  find(id: string): CachedSession | undefined {
    return this.sessions.get(id);
  }

  /** Await the session's `loading` before reading it, and `unpin` it afterwards. */
  pin(id: string): CachedSession {
    let session = this.sessions.get(id);
    if (!session) {
      session = new CachedSession(id);
      this.load(session);
      this.sessions.set(id, session);
    } else if (this.driver.shared && session.pins === 0) this.load(session);
    session.pins++;
    session.lastUse = ++this.uses;
    if (this.uses % STALE_AFTER_USES === 0) this.dropStale();
    return session;
  }

  unpin(session: CachedSession): void {
    this.size += session.size - session.counted;
    session.counted = session.size;
    if (--session.pins === 0 && session.spoiled) {
      this.forget(session.id);
      for (const resume of session.waiting ?? []) resume();
    }
    if (this.isOver(1)) this.evict();
  }

  /** Drops a session, unless it is in use. */
  forget(id: string): void {
    const session = this.sessions.get(id);
    if (session?.pins !== 0) return;
    this.sessions.delete(id);
    this.size -= session.counted;
  }

  private load(session: CachedSession): void {
    const loaded = this.driver.load(session.id, session.version);
    if (!(loaded instanceof Promise)) {
      session.fill(loaded);
      return;
    }
    session.loading = loaded.then(async (state) => {
      if (followsFrom(state.version, session.version)) return session.fill(state);
      // Retention took the session, so what changed since our version is not all that differs.
      session.clear();
      session.fill(await this.driver.load(session.id, 0));
    });
  }

  /** Sessions seldom say that they have ended, and would otherwise fill the cache to its limit. */
  private dropStale(): void {
    for (const { id, lastUse } of this.sessions.values()) {
      if (this.size > ALWAYS_KEPT_CHARACTERS && this.uses - lastUse > STALE_AFTER_USES) this.forget(id);
    }
  }

  private isOver(share: number): boolean {
    return this.sessions.size > this.capacity * share || this.size > CACHED_CHARACTERS * share;
  }

  /** Makes room for many at once, so that the sorting is seldom needed. */
  private evict(): void {
    const idle = [...this.sessions.values()].filter(({ pins }) => pins === 0);
    for (const { id } of idle.sort((a, b) => a.lastUse - b.lastUse)) {
      if (!this.isOver(EVICT_TO)) return;
      this.forget(id);
    }
  }
}
