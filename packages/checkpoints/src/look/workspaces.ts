import { Pace } from "../pace.js";
import type { Store } from "../store/store.js";
import { type Scope, Workspace } from "./workspace.js";

const IDLE_MS = 120_000;
const CATCH_UP_PAUSE_MS = 20;
const CATCH_UP_MS = 10_000;
/** A file that never stops changing must not keep a process busy for good. */
const MAX_CATCH_UPS = 30;

interface Open {
  workspace: Workspace;
  last: Promise<unknown>;
  /** The work that is queued or under way, and how much of it somebody asked for. */
  jobs: number;
  asked: number;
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
    const open = this.opened(path);
    open.catchingUp?.stop();
    open.catchUps = 0;
    open.asked++;
    return this.enqueue(open, work).finally(() => open.asked--);
  }

  /** Does not wait its turn, since it changes nothing that a look reads. */
  fits(path: string, scope: Scope, pace: Pace): Promise<boolean> {
    const { workspace } = this.opened(path);
    workspace.scope = scope;
    return workspace.fits(pace);
  }

  isBusy(path: string): boolean {
    return (this.open.get(path)?.asked ?? 0) > 0;
  }

  /** Keeps a workspace from going idle, and starts on its first look if a call would wait long for that. */
  warm(path: string, scope: Scope): void {
    const isNew = !this.open.has(path);
    const open = this.opened(path);
    open.workspace.scope ??= scope;
    if (open.jobs === 0) this.rest(open, isNew && open.workspace.isLarge);
  }

  async close(): Promise<void> {
    for (const open of this.open.values()) {
      clearTimeout(open.timer);
      open.catchingUp?.stop();
      await open.last;
      await this.release(open);
    }
  }

  private opened(path: string): Open {
    const open = this.open.get(path) ?? {
      workspace: new Workspace(this.store, path),
      last: Promise.resolve(),
      jobs: 0,
      asked: 0,
      catchUps: 0,
    };
    this.open.set(path, open);
    return open;
  }

  private enqueue<Result>(open: Open, work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
    clearTimeout(open.timer);
    open.jobs++;
    const result = open.last.then(() => work(open.workspace));
    open.last = result.catch(() => {}).then(() => --open.jobs === 0 && this.rest(open));
    return result;
  }

  private rest(open: Open, looks = false): void {
    const goesOn = looks || (open.workspace.isBehind && open.catchUps++ < MAX_CATCH_UPS);
    const goOn = () => {
      const pace = new Pace(CATCH_UP_MS);
      open.catchingUp = pace;
      // The next call meets the same failure, and reports it.
      this.enqueue(open, (workspace) => this.catchUp(workspace, pace)).catch(() => {});
    };
    clearTimeout(open.timer);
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
