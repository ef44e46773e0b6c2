import type { ToolCall } from "./call.js";
import type { Effect } from "./effect.js";
import { type FileFact, type FileMemory, isTemporary, KnownFiles } from "./file-memory.js";
import { ReaderNotLoaded } from "./languages/index.js";
import { LIMITS, LimitExceeded, OutOfTime } from "./limits.js";
import { canBeProject, homeOf, type Layout } from "./paths/classify.js";
import { hasDrive, resolvePath } from "./paths/resolve.js";
import { CWD, Scope } from "./scope.js";
import { Site } from "./site.js";
import { Targets } from "./targets/state.js";
import { readToolCall } from "./tools/index.js";
import { subjectOf } from "./tools/input.js";
import { toolPath } from "./tools/paths.js";
import { Trace, type TraceOptions } from "./trace.js";
import { TracingMachine } from "./tracing-machine.js";

export interface AnalyzeOptions extends TraceOptions {
  /** What the session's earlier calls did to files. */
  memory?: FileMemory;
  /** Globs, which may start with `~` or be relative to the workspace. */
  protectedPaths?: readonly string[];
  scratchPaths?: readonly string[];
  /** The guard's own state. */
  guardPaths?: readonly string[];
  /** The tool's name and annotations alone do not make it destructive. */
  trustName?: boolean;
}

export interface Analysis {
  effects: Effect[];
  /** The text that spans point into. */
  subject: string;
  /** Undefined when the call names no working directory, or one that cannot be a project. */
  workspace: string | undefined;
  /** Whether the call names a working directory at all. */
  located: boolean;
  /** Whether the disk was used, which it is only if the working directory exists on it. */
  local: boolean;
  /** The text of the script files that the call would run. */
  scripts: string[];
  /** The text of the env files that it sources. Effects can hold their values, which nobody may be shown. */
  envTexts: string[];
  /** The working directories that it would use. */
  folders: string[];
  /** Files and folders outside the workspace that its programs run in or are given, and so could change. */
  handed: string[];
  /** What to remember if the call runs. */
  files: Map<string, FileFact>;
}

/** Relative paths of a call with no working directory resolve here, outside everything. */
const NOWHERE = "/.unknown-directory";
const NO_GLOBS: readonly string[] = [];

function absolute(path: string | undefined): string | undefined {
  if (!path || path.length > LIMITS.pathLength) return undefined;
  return path[0] === "/" || hasDrive(path) ? resolvePath("/", path) : undefined;
}

/** Resolves a policy's glob. One with no slash matches that name at any depth of the workspace. */
export function resolveGlob(glob: string, call: ToolCall): string {
  const cwd = absolute(call.workspace) ?? absolute(call.cwd) ?? NOWHERE;
  const anchored = /^[^/~.]*\*[^/]*$/.test(glob) ? `**/${glob}` : glob;
  return resolvePath(
    cwd,
    anchored.replace(/^~(?=\/|$)/, () => homeFor(call)),
  );
}

function homeFor(call: ToolCall, cwd = absolute(call.cwd)): string {
  return absolute(call.home) ?? homeOf(cwd ?? "") ?? "/home/user";
}

function layoutFor(call: ToolCall, cwd: string | undefined, options: AnalyzeOptions): Layout {
  const root = absolute(call.workspace) ?? cwd;
  const resolve = (globs: readonly string[] | undefined) =>
    globs?.map((glob) => resolveGlob(glob, call)) ?? NO_GLOBS;
  return {
    home: homeFor(call, cwd),
    workspace: root !== undefined && canBeProject(root) ? root : undefined,
    protectedPaths: resolve(options.protectedPaths),
    scratchPaths: resolve(options.scratchPaths),
    guardPaths: options.guardPaths ?? NO_GLOBS,
  };
}

function limitBehind(error: unknown): string | undefined {
  if (error instanceof LimitExceeded) return error.message;
  if (error instanceof OutOfTime) return `it takes more than ${LIMITS.milliseconds / 1000} s to understand`;
  // A parser may run out of stack before our own depth limit is reached.
  return error instanceof RangeError ? `it nests more than ${LIMITS.depth} levels deep` : undefined;
}

/** As `analyze`, but throws `ReaderNotLoaded` the first time that it meets each embedded language. */
export function analyzeSync(call: ToolCall, options: AnalyzeOptions = {}): Analysis {
  const cwd = absolute(call.cwd);
  const layout = layoutFor(call, cwd, options);
  const disk = cwd !== undefined && options.disk?.kind(cwd) === "directory" ? options.disk : undefined;
  const subject = subjectOf(call.input);
  const known = new KnownFiles(options.memory);
  const trace = new Trace(subject.length, options, new Targets(known, subject, call.env));
  const scope = new Scope();
  scope.set(CWD, cwd ?? NOWHERE);
  const machine = new TracingMachine(trace, new Site(layout, known, disk), scope);
  try {
    trace.spend();
    const { tool: name, annotations, argumentNames } = call;
    const identity = { name, annotations, argumentNames, trustName: options.trustName };
    if (call.roots)
      trace.roots = call.roots.map((root) => resolvePath(cwd ?? NOWHERE, toolPath(machine, root)));
    readToolCall(machine, identity, call.input);
    for (const root of trace.roots) {
      scope.set(CWD, root);
      trace.withoutRepeats(() => readToolCall(machine, identity, call.input));
    }
    trace.finish();
  } catch (error) {
    const limit = limitBehind(error);
    if (limit === undefined) throw error;
    trace.span = { start: 0, end: subject.length };
    machine.emit("unknown", limit, {});
  }
  for (const path of known.changes.keys()) if (isTemporary(path)) known.changes.delete(path);
  const { effects, scripts } = trace;
  return {
    effects,
    subject,
    workspace: layout.workspace,
    located: cwd !== undefined,
    local: disk !== undefined,
    scripts,
    envTexts: trace.targets.envTexts,
    folders: [...trace.folders],
    handed: [...trace.handed],
    files: known.changes,
  };
}

/** Works out what a call would do. Nothing is run, and only `options.disk` is read. */
export async function analyze(call: ToolCall, options?: AnalyzeOptions): Promise<Analysis> {
  for (;;) {
    try {
      return analyzeSync(call, options);
    } catch (error) {
      if (!(error instanceof ReaderNotLoaded)) throw error;
      await error.load();
    }
  }
}
