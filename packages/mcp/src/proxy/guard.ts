export interface GuardedCall {
  /** `mcp__<server>__<tool>`, or `Read` for a `file:` resource. */
  tool: string;
  input: unknown;
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
  /** The arguments that the tool's schema has. */
  argumentNames?: readonly string[];
  /** Folders, besides its working directory, that the server may take a relative path to be in. */
  roots?: readonly string[];
}

/** With `input`, the call runs with that in place of its own. */
export type GuardVerdict = { allowed: true; input?: unknown } | { allowed: false; reason: string };

export interface ProxyGuard {
  /** It may wait for a person. If it rejects, the call is refused. */
  check(call: GuardedCall): Promise<GuardVerdict>;
  /** A result's text. A tool's result waits for this, and takes the note to the model. So does the next `check`. */
  observe(call: GuardedCall, text: string): Promise<{ note?: string } | undefined>;
}

/** What it takes to check tools' descriptions. */
export interface DescriptionGuard {
  memory: ToolMemory;
  /** Scans what a server says of its tools, and says whether it found anything. `what` names the tool or server. */
  scan(what: string, text: string): Promise<boolean>;
  /** Puts a question to a person. It is allowed once they have agreed. */
  confirm(question: string): Promise<GuardVerdict>;
}

/** A tool's definition as it was first seen, or as a person `accepted` it. */
export interface KnownTool {
  tool: Record<string, unknown>;
  accepted?: boolean;
}

/** Keeps a server's tools from one run to the next, by name, the oldest version first. */
export interface ToolMemory {
  read(server: string): ReadonlyMap<string, KnownTool[]>;
  /** Tools that it does not name stay as they are. */
  write(server: string, tools: ReadonlyMap<string, KnownTool[]>): void;
}
