import type {
  Analysis,
  AnalyzeOptions,
  FileFact,
  FileMemory,
  ProgramDescription,
  ToolCall,
} from "@clawsentry/effects";
import { storedPath } from "./session/files.js";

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

/** A job's files are listed under the names that the session stores, which hold no secret. */
export const memoryOf = (files: AnalysisJob["files"]): FileMemory | undefined =>
  files && { get: (path) => files.get(storedPath(path)), paths: () => files.keys() };
