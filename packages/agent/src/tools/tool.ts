import type { ContextBinding } from "@clawsentry/mcp";
import type { ToolSpec, UserMessage } from "@clawsentry/models";

export type ToolInput = Record<string, unknown>;

export interface ToolAnnotations {
  readOnlyHint?: boolean;
  destructiveHint?: boolean;
}

export interface Tool extends ToolSpec {
  /** It changes nothing, so it may run beside its like. Other tools run alone, in the model's order. */
  parallel?: boolean;
  /** Left out of the model's requests, to keep them small. It runs all the same if the model names it. */
  unlisted?: boolean;
  /** Its server checks the input, so the loop need not hold it to `parameters`. */
  checksInput?: boolean;
  /** The name that the guard judges it by, where that differs from the model's. */
  guardName?: string;
  annotations?: ToolAnnotations;
  /** The operator chose it for this turn, so its name alone is no reason to stop it. */
  trustName?: boolean;
  /** Called only once the guard has allowed this input. What it throws becomes a tool error. */
  run(input: ToolInput, context: ToolContext): string | ToolOutput | Promise<string | ToolOutput>;
}

export interface ToolContext {
  callId: string;
  sessionKey: string;
  principal?: string;
  binding?: ContextBinding;
  /** The session holds a campaign's private content, which must not leave it. */
  campaignPrivate: boolean;
  /** The input as JSON, with its numbers as the model wrote them. */
  inputText: string;
  signal: AbortSignal;
}

export interface ToolOutput {
  /** What the model reads. */
  content: string;
  isError?: boolean;
  /** Shown to the model during this turn, and not stored. */
  images?: UserMessage["images"];
  /** A checked binding. One with a new epoch switches the session's context. */
  binding?: ContextBinding;
  /** For whoever runs the turn. The model never sees it, and it is not stored. */
  data?: unknown;
}

export interface GuardRequest {
  /** Ready for an engine's `evaluate`. */
  call: {
    tool: string;
    input: ToolInput;
    cwd: string;
    sessionId: string;
    annotations?: ToolAnnotations;
    argumentNames?: readonly string[];
  };
  callId: string;
  principal?: string;
  trustName: boolean;
  signal: AbortSignal;
}

export type GuardAnswer =
  /** `input` replaces the call's own. */
  | { allowed: true; input?: ToolInput }
  /** The model reads `reason` as the tool's error. With `approvalId`, a person may still allow the call. */
  | { allowed: false; reason: string; approvalId?: string };

export interface ToolGuard {
  /** May wait for a person. If it throws, the call is refused. */
  check(request: GuardRequest): Promise<GuardAnswer>;
  /** Hears a call's output before the model does. If it gives `{ note }`, the model reads that with it. */
  observe?(request: GuardRequest, output: ToolOutput): Promise<unknown>;
}
