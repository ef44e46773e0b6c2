import type { Running } from "./cause.js";
import type { Disk } from "./disk.js";
import type { Effect, Environments, Span } from "./effect.js";
import { isExcused, type Leniency } from "./leniency.js";
import {
  CHARACTERS_PER_STEP,
  LIMITS,
  LimitExceeded,
  NotQuick,
  OutOfTime,
  PAIRS_PER_STEP,
  QUICK,
} from "./limits.js";
import type { Invocation } from "./programs/invocation.js";
import type { Program } from "./programs/program.js";
import type { Targets } from "./targets/state.js";

export interface TraceOptions {
  environments?: Environments;
  /** Host patterns in lower case, for a policy that matches on hosts or targets. A landing lists those that fit. */
  hosts?: readonly string[];
  disk?: Disk;
  programs?: readonly Program[];
  guardPort?: number;
  guardPid?: number;
  /** Throw `NotQuick` rather than work for more than a few milliseconds. */
  quick?: boolean;
  /** In place of `LIMITS.milliseconds`. */
  timeLimitMs?: number;
}

/** What the analysis of one call has found so far, and what it may still spend. */
export class Trace {
  readonly effects: Effect[] = [];
  /** The text of each script file that was followed. */
  readonly scripts: string[] = [];
  /** Folders that this call fills from the network, by cloning or by unpacking a download. */
  readonly unpacked: string[] = [];
  /** The files that the call has sourced, which may have set any variable. */
  readonly sourced: string[] = [];
  /** The folders that the user gave the call's MCP server to work in. */
  roots: readonly string[] = [];
  running: Running | undefined;
  /** The programs that are being followed, outermost first. */
  readonly enclosing: Invocation[] = [];
  /** Where on this machine its effects happen. */
  readonly folders = new Set<string>();
  /** What exists outside the workspace, and a program runs in or is given. */
  readonly handed = new Set<string>();
  /** The text being interpreted, which effects are blamed on. */
  span: Span;
  /** The last credential that was looked up, to name it if it is shown. */
  credential = "a credential";
  leniency: Leniency | undefined;
  /** Set while text that was read as PowerShell or cmd is read again as shell. */
  skipsWindowsCommands = false;
  /** The subject is several calls' text, so positions in one of them are not positions in it. */
  inBatch = false;
  private readonly postponed: (() => void)[] = [];
  private readonly skimmed: string[] = [];
  private steps: number;
  private textAllowance: number = LIMITS.writtenLength;
  private quickSteps: number;
  private readonly deadline: number;
  private depth = 0;
  private temporaries = 0;

  constructor(
    readonly subjectLength: number,
    readonly options: TraceOptions,
    readonly targets: Targets,
  ) {
    this.span = { start: 0, end: subjectLength };
    this.steps = LIMITS.steps + Math.min(subjectLength, LIMITS.codeLength);
    if (options.quick && subjectLength > QUICK.codeLength) throw new NotQuick();
    this.quickSteps = options.quick ? QUICK.steps : Number.POSITIVE_INFINITY;
    this.deadline = Date.now() + (options.timeLimitMs ?? LIMITS.milliseconds);
  }

  add(effect: Effect, hasUnknownTarget = false): void {
    if (!this.leniency || !isExcused(effect, this.leniency, hasUnknownTarget)) this.effects.push(effect);
  }

  /** For another reading of the same call: keeps only the effects that the earlier ones did not have. */
  withoutRepeats(read: () => void): void {
    const known = new Set(this.effects.map((effect) => JSON.stringify(effect)));
    const count = this.effects.length;
    this.textAllowance = LIMITS.writtenLength;
    read();
    this.effects.push(...this.effects.splice(count).filter((effect) => !known.has(JSON.stringify(effect))));
  }

  /** Charges for one command or operation that handles `characters` of text. */
  spend(characters = 0): void {
    this.charge(1 + characters / CHARACTERS_PER_STEP);
  }

  /** Charges for work that grows with the square of a text's length, such as matching a wildcard. */
  spendSquare(length: number, otherLength = length): void {
    this.charge((length * otherLength) / PAIRS_PER_STEP);
  }

  /** Raises the allowance for input that arrived beside the call, such as a script. */
  allow(characters: number): void {
    if (this.scripts.length <= LIMITS.depth) this.steps += characters;
  }

  /** Raises it by what handling a tool's own text once costs, so that a large file can be written. */
  allowText(text: string): string {
    this.steps += Math.min(text.length, this.textAllowance) / CHARACTERS_PER_STEP;
    if (LIMITS.writtenLength - this.textAllowance + text.length <= QUICK.writtenLength)
      this.quickSteps += text.length / CHARACTERS_PER_STEP;
    this.textAllowance = Math.max(0, this.textAllowance - text.length);
    return text;
  }

  /** Runs `work` on a small allowance of its own. */
  withAllowance(steps: number, work: () => void): void {
    const before = this.steps;
    this.steps = steps;
    try {
      work();
    } finally {
      this.steps = before;
    }
  }

  /** Whether lenient code that has reached a limit is still to be skimmed. Each text is, once. */
  claimSkim(code: string): boolean {
    if (!this.leniency || this.skimmed.includes(code) || this.skimmed.length >= LIMITS.depth) return false;
    this.skimmed.push(code);
    return true;
  }

  nested<Result>(work: () => Result): Result {
    if (this.depth >= LIMITS.depth) throw new LimitExceeded(`it nests more than ${LIMITS.depth} levels deep`);
    this.depth++;
    try {
      return work();
    } finally {
      this.depth--;
    }
  }

  /** Follows code of which much cannot be known. Reaching a limit there ends that code, not the call. */
  leniently(work: () => string, leniency: Leniency = this.leniency ?? "unknowns"): string | undefined {
    const { steps, leniency: outer } = this;
    this.leniency = leniency;
    try {
      return work();
    } catch (error) {
      if (outer || !(error instanceof LimitExceeded)) throw error;
      this.steps = steps / 2;
      return undefined;
    } finally {
      this.leniency = outer;
    }
  }

  /** `export $(cat .env)` loads the project's settings and shows nobody, just as `source .env` does. */
  excuseLoadedSettings(firstEffect: number): void {
    const effects = this.effects.slice(firstEffect);
    const isPlainFilter = (effect: Effect) =>
      effect.kind === "read" || (effect.kind === "exec" && effect.known);
    for (const effect of effects.every(isPlainFilter) ? effects : []) {
      if (effect.kind === "read" && effect.path.zone === "workspace" && effect.secrecy === "secret") {
        effect.secrecy = undefined;
        this.targets.envFiles.push(effect.path.path);
      }
    }
  }

  later(work: () => void): void {
    const { span, leniency } = this;
    this.postponed.push(() => {
      this.span = span;
      if (leniency) this.leniently(() => String(work()), leniency);
      else work();
    });
  }

  finish(): void {
    for (const work of this.postponed) work();
  }

  nextTemporary(): number {
    return ++this.temporaries;
  }

  private charge(steps: number): void {
    this.steps -= steps;
    this.quickSteps -= steps;
    if (this.quickSteps < 0) throw new NotQuick();
    if (Date.now() >= this.deadline) throw new OutOfTime();
    if (this.steps < 0) throw new LimitExceeded("it expands to more work than the limit allows");
  }
}
