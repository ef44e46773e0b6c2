export const EVENT_TYPES = [
  "pre_action",
  "post_action",
  "pre_prompt",
  "post_response",
  "session",
  "error",
] as const;

export type EventType = (typeof EVENT_TYPES)[number];
export type Verdict = "allow" | "defer" | "block" | "modify";
export type RiskLevel = "low" | "medium" | "high" | "critical";
export type Tier = "L1" | "L2" | "L3";
export type Fields = Record<string, unknown>;

export type FailureClass =
  | "none"
  | "input_invalid"
  | "rate_limited"
  | "approval_timeout"
  | "approval_no_route"
  | "approval_queue_full"
  | "upstream_unavailable";

/** One thing that an agent did or asks to do, whichever client it came from. */
export interface AhpEvent {
  schema_version?: string;
  event_id: string;
  trace_id: string;
  event_type: EventType;
  /** The hook's name, `session:start`, `session:end` or `compat:<type>`. */
  event_subtype?: string;
  session_id: string;
  agent_id: string;
  source_framework: string;
  occurred_at: string;
  /** For a call: `{tool, arguments, working_directory}`, or the flat form. `readCall` reads both. */
  payload: Fields;
  tool_name?: string;
  risk_hints?: string[];
  parent_event_id?: string;
  depth?: number;
  run_id?: string;
  approval_id?: string;
  framework_meta?: Fields;
}

/** Facts about the caller. None of them picks a preset or turns a rule off. */
export interface CallerContext {
  caller_adapter?: string;
  agent_trust_level?: string;
  /** The client shows its own prompt for a defer, so no approval is opened. */
  client_asks_user?: boolean;
  /** Nobody watches the client: a defer goes to an operator, or is denied at once. */
  unattended?: "operator" | "deny";
  /** The client runs a rewritten input itself, and does not send it as a new call. */
  client_changes_input?: boolean;
  /** How long the caller will wait for an operator. `deadline_ms` by default; 0 is not at all. */
  wait_ms?: number;
  /** The call runs on another machine, though the connection may look local, as through a tunnel. */
  remote?: boolean;
  /** The agent's supervisor has granted this MCP or custom tool by name. Its arguments are still judged. */
  tool_granted?: boolean;
  home?: string;
  workspace_root?: string;
  /** On whose behalf the agent acts. An answer frees only the calls of the principal that it was given for. */
  principal?: string;
  /** The principal is kept from this machine's files, so they are not read, and others' lasting grants do not count. */
  confined?: boolean;
  /** An MCP server's hints about the tool. */
  annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
  /** The arguments that the tool's schema has. */
  argument_names?: readonly string[];
  /** Other folders that the tool's server may take a relative path to be in. */
  roots?: readonly string[];
  /** What the agent's environment says about where commands land, from `targetVariables`. It is never stored. */
  env?: Readonly<Record<string, string>>;
}

/** A verdict as it travels between a gateway and its callers. */
export interface WireDecision {
  decision: Verdict;
  reason: string;
  policy_id: string;
  policy_version?: string;
  risk_level: RiskLevel;
  decision_source: "l1_rule" | "policy" | "system" | "operator";
  decision_latency_ms?: number;
  /** With `modify`: the event's payload, holding the input to run. */
  modified_payload?: Fields;
  decision_effects?: Fields;
  retry_after_ms?: number;
  failure_class: FailureClass;
  final: boolean;
  /** The ids of the rules that matched, strictest first. */
  rules?: string[];
  /** What to do instead. */
  safer?: string;
  /** The approval that this call opened, joined or used. */
  approval_id?: string;
  /** What the user can type so as never to be asked about this again. */
  allow_command?: string;
  checkpoint?: string;
  /** After a call: what the agent should be told with its result, such as that work was lost. */
  note?: string;
}

export type RpcId = string | number;

export interface RpcError {
  code: number;
  message: string;
  data?: unknown;
}

export type RpcReply<Result = unknown> =
  | { jsonrpc: "2.0"; id: RpcId | null; result: Result; error?: undefined }
  | { jsonrpc: "2.0"; id: RpcId | null; error: RpcError; result?: undefined };
