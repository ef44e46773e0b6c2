/** What an agent asks to run, with the little context that gives its paths a meaning. */
export interface ToolCall {
  /** The client's name for the tool, in any letter case: `Bash`, `write_file`, `mcp__db__query`. */
  tool: string;
  input: unknown;
  /** Without it there is no workspace, so nothing is provably scratch. */
  cwd?: string;
  /** The project's root, where it differs from `cwd`. */
  workspace?: string;
  /** Inferred from `cwd` when left out. */
  home?: string;
  /** Calls that share an id share memory. */
  sessionId?: string;
  /** From `targetVariables`: what the agent's environment says about where commands land. Never store it. */
  env?: Readonly<Record<string, string>>;
  /** Other folders that the tool's server may take a relative path to be in. The call is judged in each. */
  roots?: readonly string[];
  annotations?: ToolAnnotations;
  /** The arguments that the tool's schema has. `dry_run` is believed only when it is among them. */
  argumentNames?: readonly string[];
}

/** An MCP server's hints about its tool. They are its own claims, so they only ever tighten. */
export interface ToolAnnotations {
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
}
