import { Pace } from "../pace.js";
import type { Store } from "../store/store.js";
import { Workspace } from "./workspace.js";

const IDLE_MS = 120_000;
const CATCH_UP_PAUSE_MS = 50;
const CATCH_UP_MS = 10_000;
/** A file that never stops changing must not keep a process busy for good. */
const MAX_CATCH_UPS = 30;

interface Open {
  workspace: Workspace;
  last: Promise<unknown>;
  users: number;
  timer?: NodeJS.Timeout;
  catchingUp?: Pace;
  catchUps: number;
}

/** The workspaces in use. Each does one thing at a time, finishes late looks by itself, and is let go when idle. */
export class Workspaces {
  private readonly open = new Map<string, Open>();

  constructor(
    private readonly store: Store,
    private readonly catchUp: (workspace: Workspace, pace: Pace) => Promise<unknown>,
  ) {}

  use<Result>(path: string, work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    const open = this.open.get(path) ?? {
      workspace: new Workspace(this.store, path),
      last: Promise.resolve(),
      users: 0,
      catchUps: 0,
    };
    this.open.set(path, open);
    open.catchingUp?.stop();
    open.catchUps = 0;
    return this.enqueue(open, work);
  }

  async close(): Promise<void> {
    for (const open of this.open.values()) {
      open.catchingUp?.stop();
      await open.last;
      await this.release(open);
    }
  }

  private enqueue<Result>(open: Open, work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    clearTimeout(open.timer);
    open.users++;
    const result = open.last.then(() => work(open.workspace));
    open.last = result.catch(() => {}).then(() => --open.users === 0 && this.rest(open));
    return result;
  }

  private rest(open: Open): void {
    const goesOn = open.workspace.isBehind && open.catchUps++ < MAX_CATCH_UPS;
    const goOn = () => {
      const pace = new Pace(CATCH_UP_MS);
      open.catchingUp = pace;
      // The next call meets the same failure, and reports it.
      this.enqueue(open, (workspace) => this.catchUp(workspace, pace)).catch(() => {});
    };
    open.timer = goesOn ? setTimeout(goOn, CATCH_UP_PAUSE_MS) : setTimeout(() => this.release(open), IDLE_MS);
    open.timer.unref();
  }

  private release({ workspace, timer }: Open): Promise<void> {
    clearTimeout(timer);
    this.open.delete(workspace.path);
    this.store.listings.forget();
    return workspace.release();
  }
}
