import type { ToolCall } from "../call.js";
import type { KnownFiles } from "../file-memory.js";
import type { Sign } from "./signs.js";

/** Signs are gathered only when an effect needs them, since that may read files. */
export type Signs = () => Sign[];

export interface GitWork {
  /** The branch that it has switched to. */
  branch?: string;
  /** Paths that it has put into the index or taken out, in order. */
  staging: { paths: string[]; takes: "all" | "ignored-too" | "tracked" | "nothing" }[];
}

/** What one call has shown so far about where its commands land. */
export class Targets {
  /** From the commands that run this one, such as `ssh` and `kubectl exec`. */
  outer: readonly Signs[] = [];
  /** From the command being judged. */
  here: Signs | undefined;
  /** What that command passes on to those that it runs. */
  passedOn: Signs | undefined;
  /** Env files that were loaded, the last of which wins. */
  envFiles: string[] = [];
  /** The text of those that were sourced. */
  readonly envTexts: string[] = [];
  /** Variables that were just expanded, and whose values the call does not show. */
  unseen: string[] = [];
  /** Variables that were set from such others. */
  readonly aliases = new Map<string, readonly string[]>();
  /** How many test runs, and how many other changes, have been met. */
  met = { tests: 0, changes: 0 };
  /** What the call's own git commands have done, which the disk does not show yet, by repository. */
  readonly repositories = new Map<string, GitWork>();

  constructor(
    /** The session's memory on the agent's own machine. */
    readonly known: KnownFiles,
    readonly subject: string,
    readonly env: ToolCall["env"],
  ) {}
}
