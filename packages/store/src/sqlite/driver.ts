import { statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { SQLiteSyncDialect } from "drizzle-orm/sqlite-core";
import { type Driver, type LoadedState, likePattern, type Query, type SessionWrite } from "../driver.js";
import { Background } from "./background.js";
import { Checkpoints } from "./checkpoints.js";
import { type Connection, connect, IN_MEMORY } from "./connection.js";
import { codeOf, isDamage, salvage, setAside } from "./recovery.js";

const LOCK_WAIT_MS = 1000;
const dialect = new SQLiteSyncDialect();

export class SqliteDriver implements Driver {
  readonly backend = "sqlite";
  readonly shared = false;
  private current: Connection | undefined;
  private generation = 0;
  private reopening: Promise<void> | undefined;
  private closed = false;
  private readonly background: Background;
  private readonly checkpoints: Checkpoints | undefined;

  constructor(
    private readonly path: string,
    private readonly warn: (message: string) => void,
  ) {
    this.background = new Background(path);
    const failed = (error: Error) => warn(`Could not checkpoint ${path}: ${error.message}`);
    this.checkpoints = path === IN_MEMORY ? undefined : new Checkpoints(this.background, failed);
    try {
      this.connection();
    } catch (error) {
      // A file that is no database at all may be something else of the user's, so it stays.
      if (!codeOf(error).startsWith("SQLITE_CORRUPT")) throw error;
      this.replaceDamaged(error as Error);
    }
  }

  lookup<Row>(query: Query<Row> | SQL<Row>): Promise<Row[]> {
    const { sql: text, params } = dialect.sqlToQuery(query.getSQL());
    return this.attempt(() => this.connection().all(text, params) as Row[]);
  }

  scan<Row>(query: Query<Row>): Promise<Row[]> {
    if (this.path === IN_MEMORY || this.closed) return this.lookup(query);
    const { sql: text, params } = dialect.sqlToQuery(query.getSQL());
    return this.attempt(() => this.background.use((run) => run(text, params)) as Promise<Row[]>);
  }

  numberIn(column: SQLWrapper, key: string): SQL {
    return sql`(${column} ->> ${key})`;
  }

  contains(column: SQLWrapper, text: string): SQL {
    if (/^\p{ASCII}*$/u.test(text)) return sql`${column} like ${likePattern(text)} escape '\\'`;
    // LIKE knows the letter cases of ASCII alone, so others are spelt out.
    const letters = [...text].map((letter) => {
      const cases = [letter, letter.toLowerCase(), letter.toUpperCase()].filter(
        (each) => [...each].length === 1,
      );
      return letter === "]" || letter === "^" ? letter : `[${[...new Set(cases)].join("")}]`;
    });
    return sql`${column} glob ${`*${letters.join("")}*`}`;
  }

  load(sessionId: string): LoadedState | Promise<LoadedState> {
    try {
      if (this.current && !this.reopening) return this.current.load(sessionId);
    } catch {
      // The attempt below waits, mends or explains.
    }
    return this.attempt(() => this.connection().load(sessionId));
  }

  async commit(writes: readonly SessionWrite[]): Promise<(number | null)[]> {
    if (this.checkpoints?.pause) await this.checkpoints.pause;
    const versions = await this.attempt(() => this.connection().commit(writes));
    this.checkpoints?.wrote(writes);
    return versions;
  }

  /** SQLite does not tell of other processes' commits, so readers also look for themselves now and then. */
  watch(): void {}

  async close(): Promise<void> {
    this.closed = true;
    await this.reopening;
    await this.background.stop();
    this.disconnect();
  }

  private connection(): Connection {
    if (!this.current && this.closed) throw new Error("it has been closed");
    this.current ??= connect(this.path, ++this.generation);
    return this.current;
  }

  private disconnect(): void {
    this.current?.close();
    this.current = undefined;
  }

  /** Writes to a file that was deleted or moved away would succeed, and be lost. */
  private fileWasReplaced(): boolean {
    if (this.path === IN_MEMORY || !this.current || this.reopening) return false;
    return statSync(this.path, { throwIfNoEntry: false })?.ino !== this.current.inode;
  }

  private reopen(how: () => void): Promise<void> {
    this.reopening ??= this.background
      .stop()
      .then(how)
      .catch((error: Error) => this.warn(`Could not reopen ${this.path}: ${error.message}`))
      .finally(() => {
        this.reopening = undefined;
      });
    return this.reopening;
  }

  private replaceDamaged(cause: Error): void {
    const saved = this.current ? salvage(this.current) : [];
    this.disconnect();
    const kept = setAside(this.path);
    this.warn(
      `The database is damaged (${cause.message}). It is kept as ${kept}, and a new one takes its place.`,
    );
    const fresh = this.connection();
    fresh.commit(saved.map((write) => ({ ...write, version: fresh.version() })));
  }

  /** Waits out a short lock, starts the mending of anything else, and names the cause. */
  private async attempt<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    for (let giveUpAt: number | undefined; ; ) {
      let generation = this.generation;
      try {
        if (this.fileWasReplaced()) {
          this.warn(`${this.path} was deleted or replaced, so it is being opened again.`);
          this.reopen(() => this.disconnect());
        }
        if (this.reopening) await this.reopening;
        generation = this.generation;
        return await work();
      } catch (error) {
        giveUpAt ??= Date.now() + LOCK_WAIT_MS;
        if (codeOf(error).startsWith("SQLITE_BUSY") && Date.now() < giveUpAt) {
          await sleep(5);
          continue;
        }
        if (!this.closed && generation === this.generation) {
          if (isDamage(error)) this.reopen(() => this.replaceDamaged(error as Error));
          // A checkpoint lets the log's space be used again.
          else if (codeOf(error) === "SQLITE_FULL") this.checkpoints?.start();
        }
        throw new Error(`the database ${this.path} failed: ${(error as Error).message}`, { cause: error });
      }
    }
  }
}
