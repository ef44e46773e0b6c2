import {
  type Analysis,
  type AnalyzeOptions,
  analyzeSync,
  LIMITS,
  NotQuick,
  ReaderNotLoaded,
  type ToolCall,
} from "@clawsentry/effects";
import type { AnalysisJob, SlowAnalyzer } from "./analysis-job.js";
import type { CompiledPolicy } from "./compile-policy.js";

/** Ends a synchronous step, which is to be run again once `prepare` has resolved. */
export class NotReady extends Error {
  constructor(readonly prepare: () => Promise<unknown>) {
    super();
  }
}

/** The analyses for one decision: of the call, and of the input that a person may have put in its place. */
export class Analyses {
  private finished: Map<string, Analysis> | undefined;

  constructor(
    private readonly policy: CompiledPolicy,
    private readonly slow: SlowAnalyzer | undefined,
    /** All the slow analyses of a call share one limit of time, from when the first began. */
    private deadline?: number,
  ) {}

  /** For the same call, when it turns out to be under another policy. */
  under(policy: CompiledPolicy): Analyses {
    return new Analyses(policy, this.slow, this.deadline);
  }

  /** Throws `NotReady` where it would have to wait. `name` tells the analyses of one decision apart. */
  of(name: string, call: ToolCall, given: AnalyzeOptions): Analysis {
    const { slow, policy } = this;
    // A spread that adds keys takes a microsecond here.
    const options: AnalyzeOptions = Object.assign({}, policy.analysis, given);
    options.quick = slow !== undefined;
    try {
      return this.finished?.get(name) ?? analyzeSync(call, options);
    } catch (error) {
      if (error instanceof ReaderNotLoaded) throw new NotReady(() => error.load());
      if (!(error instanceof NotQuick && slow)) throw error;
      const { disk, memory, programs: _, ...plain } = options;
      this.deadline ??= Date.now() + LIMITS.milliseconds;
      const job: AnalysisJob = {
        call,
        options: { ...plain, quick: false, timeLimitMs: Math.max(0, this.deadline - Date.now()) },
        programs: policy.source.programs,
        files: memory && new Map([...memory.paths()].map((path) => [path, memory.get(path)])),
        usesDisk: disk !== undefined,
      };
      throw new NotReady(async () => {
        this.finished = new Map(this.finished).set(name, await slow(job));
      });
    }
  }
}

/** Runs `step` until it is ready. */
export async function whenReady<Result>(step: () => Result | Promise<Result>): Promise<Result> {
  for (;;) {
    try {
      return await step();
    } catch (error) {
      if (!(error instanceof NotReady)) throw error;
      await error.prepare();
    }
  }
}
