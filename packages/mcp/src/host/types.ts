import type { CallToolResult } from "@modelcontextprotocol/client";
import type { Elicitation, ElicitationAnswer, Protocol, SignIn } from "../client/types.js";
import type { Environment, McpServerInput } from "../config.js";
import type { JsonObject } from "../json.js";
import type { McpMetrics } from "../metrics.js";
import type { ContextBinding } from "../results/binding.js";
import type { HostMedia } from "../results/media.js";
import type { ToolReceipt } from "../results/receipt.js";
import type { Authority } from "./authority.js";
import type { ContextCheck } from "./context-sync.js";

export interface McpHostOptions {
  /** `tools.mcpServers`, as written or already parsed. */
  servers: Readonly<Record<string, McpServerInput>>;
  /** Private ranges that HTTP servers may be in, as CIDRs. */
  ssrfWhitelist?: readonly string[];
  /** Where images, audio and blobs from results are saved. Without it, outcomes carry no media. */
  mediaDirectory?: string;
  /** What stdio servers inherit under their own `env`. By default only HOME, PATH and the like. */
  env?: Environment;
  /** Without it, a server that asks for OAuth is unavailable. */
  signIn?: SignIn;
  /** Answers a server's form, in a call or a Task. Without it, every request is declined. */
  elicit?: (request: Elicitation) => Promise<ElicitationAnswer>;
  onWarning?: (message: string) => void;
}

export interface McpHost {
  /** Connects the servers that this turn may use, and projects their catalogs. Never rejects for a dead server. */
  openTurn(authority: Authority): Promise<McpTurn>;
  /** Connects every shared server now, for a status report or to spare the first turn the wait. */
  connect(): Promise<ServerStatus[]>;
  /** Ends the session's own connections to `sessionScoped` servers. */
  closeSession(sessionKey: string): Promise<void>;
  metrics(): McpMetrics;
  close(): Promise<void>;
}

export type ServerStatus =
  | { server: string; ok: true; protocol: Protocol; tools: number }
  | { server: string; ok: false; reason: string };

export interface McpTurn {
  /** Sorted by name. A legacy server may change it during the turn, so read it before each model request. */
  readonly tools: readonly McpTool[];
  /** Hosted: the base revision, advanced by the writes of this turn that a server confirmed. */
  readonly revision: number;
  /** Hosted: the `allowed_operations` that no connected server offers. */
  readonly missingOperations: readonly string[];
  readonly unavailable: readonly { server: string; reason: string }[];
  /** What each connected server asks the model to know, by the server's key. */
  readonly instructions: ReadonlyMap<string, string>;
  /** Asks the server of `binding`, as this turn's sender, for their present view of that campaign. */
  checkContext(binding: ContextBinding, signal?: AbortSignal): Promise<ContextCheck>;
  /** Calls one of `tools`. Every failure is an outcome with `isError`; it rejects only when `signal` aborts. */
  call(name: string, input: unknown, options?: CallOptions): Promise<McpOutcome>;
}

export interface CallOptions {
  signal?: AbortSignal;
  /** Hosted: sent in place of the turn's key. */
  idempotencyKey?: string;
}

export interface McpTool {
  /** What the model sees: `mcp_<server>_<tool>`. */
  name: string;
  server: string;
  /** The server's own name for it. */
  operation: string;
  kind: "tool" | "resource" | "prompt";
  description: string;
  /** JSON Schema, less the arguments that the host fills in. */
  parameters: JsonObject;
  annotations: { readOnlyHint?: boolean; destructiveHint?: boolean };
  /** It may return a new context binding, so it should not run beside other calls. */
  bindsContext: boolean;
  /** The host gives it an idempotency key, by which its server can tell a repeat. */
  keyed: boolean;
}

export interface McpOutcome {
  /** For the model: no receipts, bytes or paths. */
  text: string;
  isError: boolean;
  /** A write whose reply was lost: it may or may not have happened. */
  unknown?: boolean;
  /** The server's result, whole, error results included. Absent when none came. */
  result?: CallToolResult;
  receipt?: ToolReceipt;
  media: HostMedia[];
  /** Checked already. If its `context_epoch` is not the session's, the context must switch. */
  binding?: ContextBinding;
}
