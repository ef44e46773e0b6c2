export interface GuardedCall {
  /** `mcp__<server>__<tool>`, or `Read` for a `file:` resource. */
  tool: string;
  input: unknown;
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
  /** The arguments that the tool's schema has. */
  argumentNames?: readonly string[];
}

/** With `input`, the call runs with that in place of its own. */
export type GuardVerdict = { allowed: true; input?: unknown } | { allowed: false; reason: string };

export interface ProxyGuard {
  /** It may wait for a person. If it rejects, the call is refused. */
  check(call: GuardedCall): Promise<GuardVerdict>;
  /** Text that has gone to the client. The next `check` waits until it has been read. */
  observe(call: GuardedCall, text: string): Promise<void>;
}
