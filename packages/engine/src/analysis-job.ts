import type { Analysis, AnalyzeOptions, FileFact, ProgramDescription, ToolCall } from "@clawsentry/effects";

/** All that an analysis needs, as plain data that another thread can be sent. */
export interface AnalysisJob {
  call: ToolCall;
  options: Omit<AnalyzeOptions, "disk" | "memory" | "programs">;
  programs?: readonly ProgramDescription[];
  files?: Map<string, FileFact | undefined>;
  usesDisk: boolean;
}

/** Works out a long call's effects somewhere else than on this thread. */
export type SlowAnalyzer = (job: AnalysisJob) => Promise<Analysis>;
