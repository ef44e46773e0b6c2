import type { SessionWrite } from "../driver.js";
import type { Background } from "./background.js";

const CHECKPOINT = "pragma wal_checkpoint(passive)";
const PAGE_BYTES = 4096;
const CHECKPOINT_AT_PAGES = 2000;
const RESTART_AT_PAGES = 4000;

/** Moves the write-ahead log into the database from the background thread. */
export class Checkpoints {
  private pages = 0;
  private running = false;
  private failing = false;
  /** While this is set, commits wait. */
  pause: Promise<unknown> | undefined;

  constructor(
    private readonly background: Background,
    private readonly failed: (error: Error) => void,
  ) {}

  /** Estimates the log's growth: a page for each table and index that a commit touches, and its data. */
  wrote(writes: readonly SessionWrite[]): void {
    this.pages += 3;
    for (const { log, keyed, state } of writes) {
      let bytes = 0;
      for (const row of log) bytes += 200 + row.detail.length + (row.subject?.length ?? 0);
      for (const { row } of keyed) bytes += row.body.length;
      for (const { value } of state) bytes += value?.length ?? 0;
      this.pages += 1 + bytes / PAGE_BYTES;
    }
    if (this.pages >= CHECKPOINT_AT_PAGES) this.start();
  }

  start(): void {
    if (this.running) return;
    this.running = true;
    this.pages = 0;
    this.background
      .use(async (run) => {
        const [result] = (await run(CHECKPOINT)) as { log: number }[];
        if ((result?.log ?? 0) < RESTART_AT_PAGES) return;
        // SQLite reuses the log only if no commit overlaps a checkpoint, which under steady load never
        // happens by chance. Two more passes leave little to do, and the last is made alone.
        await run(CHECKPOINT);
        await run(CHECKPOINT);
        const last = run(CHECKPOINT);
        this.pause = last.catch(() => {});
        await last;
      })
      .then(
        () => {
          this.failing = false;
        },
        (error) => {
          if (!this.failing) this.failed(error);
          this.failing = true;
        },
      )
      .finally(() => {
        this.pause = undefined;
        this.running = false;
      });
  }
}
