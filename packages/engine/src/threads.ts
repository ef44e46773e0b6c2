import { once } from "node:events";
import { parentPort, Worker } from "node:worker_threads";
import {
  type Analysis,
  analyze,
  analyzeSync,
  describedProgram,
  type Effect,
  LIMITS,
  NotQuick,
} from "@clawsentry/effects";
import { type AnalysisJob, memoryOf } from "./analysis-job.js";
import type { EngineOptions } from "./engine-types.js";
import { nodeDisk } from "./node.js";

const MAX_THREADS = 4;
const IDLE_MS = 10_000;
/** An analysis ends itself at its time limit, unless it is inside a parser. Then its thread is ended. */
const GRACE_MS = 300;
const HEAP_MB = 512;

const MANY_EFFECTS = 1000;

/** Each effect costs the main thread time, and a long script has the same ones again and again. */
function withoutRepeats(effects: Effect[]): Effect[] {
  if (effects.length < MANY_EFFECTS) return effects;
  const seen = new Set<string>();
  return effects.filter((effect) => seen.size < seen.add(JSON.stringify({ ...effect, span: 0 })).size);
}

/** The whole of the module that `analysisThreads` is given. */
export function serveAnalyses(): void {
  const disk = nodeDisk();
  parentPort?.on("message", async ({ call, options, programs, files, usesDisk }: AnalysisJob) => {
    const analysis = await analyze(call, {
      ...options,
      programs: programs?.map(describedProgram),
      memory: memoryOf(files),
      disk: usesDisk ? disk : undefined,
    });
    parentPort?.postMessage({ ...analysis, effects: withoutRepeats(analysis.effects) });
  });
}

class Threads {
  private readonly idle = new Map<Worker, NodeJS.Timeout>();
  private readonly waiting = new Set<() => void>();
  private busy = 0;

  constructor(private readonly module: URL | string) {}

  /** A call that is out of time, in the queue or on a thread, has one effect: that it is unknown. */
  async analyze(job: AnalysisJob): Promise<Analysis> {
    const { timeLimitMs = LIMITS.milliseconds } = job.options;
    const deadline = Date.now() + timeLimitMs;
    const late = AbortSignal.timeout(timeLimitMs + GRACE_MS);
    while (this.busy >= MAX_THREADS && !late.aborted) await this.turn(late);
    this.busy++;
    try {
      const options = { ...job.options, timeLimitMs: deadline - Date.now() };
      const analysis = late.aborted ? undefined : await this.run({ ...job, options }, late);
      const disk = job.usesDisk ? nodeDisk() : undefined;
      return analysis ?? analyzeSync(job.call, { ...job.options, disk, timeLimitMs: 0 });
    } finally {
      this.busy--;
      for (const wake of this.waiting) wake();
    }
  }

  private turn(late: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = () => {
        this.waiting.delete(wake);
        late.removeEventListener("abort", wake);
        resolve();
      };
      this.waiting.add(wake);
      late.addEventListener("abort", wake);
    });
  }

  private async run(job: AnalysisJob, late: AbortSignal): Promise<Analysis | undefined> {
    const thread = this.take();
    try {
      thread.postMessage(job);
      const [analysis] = await once(thread, "message", { signal: late });
      const retire = () => this.idle.delete(thread) && thread.terminate();
      this.idle.set(thread, setTimeout(retire, IDLE_MS).unref());
      thread.unref();
      return analysis;
    } catch (error) {
      void thread.terminate();
      if (late.aborted || (error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY")
        return undefined;
      throw error;
    }
  }

  private take(): Worker {
    for (const [thread, timer] of this.idle) {
      clearTimeout(timer);
      this.idle.delete(thread);
      thread.ref();
      return thread;
    }
    const resourceLimits = { maxOldGenerationSizeMb: HEAP_MB };
    return new Worker(this.module, { execArgv: [], resourceLimits }).on("error", () => {});
  }
}

/**
 * Options for an engine that serves many callers: it reads this machine's disk, and gives other threads the calls
 * that are long or need git. `module` is a file that calls `serveAnalyses`.
 */
export function analysisThreads(module: URL | string): Pick<EngineOptions, "disk" | "analyzeSlow"> {
  const threads = new Threads(module);
  const refuse = () => {
    throw new NotQuick();
  };
  return { disk: nodeDisk({ run: refuse }), analyzeSlow: (job) => threads.analyze(job) };
}
