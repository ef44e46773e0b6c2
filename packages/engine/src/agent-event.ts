import type { ToolCall } from "@clawsentry/effects";
import type { Author } from "./authority/hearing.js";

/** Who sent an event. */
export interface EventSource {
  /** At most 512 characters. */
  sessionId: string;
  /** Generated when left out. */
  eventId?: string;
  traceId?: string;
  agentId?: string;
  /** Such as `a3s-code` or `claude-code`. */
  framework?: string;
  /** Such as `a3s-http-adapter.v1`. */
  adapter?: string;
  /** The person on whose behalf the agent acts. */
  principal?: string;
  /** See `EvaluateOptions`. */
  confined?: boolean;
  /** Such as `session:start`, `session:end` or `compat:planning`. */
  subtype?: string;
}

/** One thing that an agent did or asks to do. Hooks and the wire are read into this, and nothing else is judged. */
export type AgentEvent = EventSource &
  (
    | { type: "pre_action"; call: ToolCall }
    | { type: "post_action"; call: ToolCall; output: string }
    /** `words` are read in place of `text`, and are not recorded. */
    | { type: "pre_prompt"; text: string; words?: string; author?: Author }
    /** The agent's own question for an operator. It waits like a deferred call. */
    | { type: "confirmation"; text: string; payload?: unknown }
    /** `reply` is read for its closing question, as `text` is, but is not recorded. */
    | { type: "post_response"; text?: string; payload?: unknown; reply?: string }
    | { type: "session" | "error"; text?: string; payload?: unknown }
  );

/** What the client that sent an event can do with a deferred call. */
export interface ClientAbilities {
  /** It puts a defer to its own user, so that is recorded and opens no approval. */
  asksUser?: boolean;
  /** Nobody watches it: a defer goes to an operator even so, or is denied at once. */
  unattended?: "operator" | "deny";
  /** It runs an operator's rewrite itself. Any other sends it as a new call, which then passes once. */
  changesInput?: boolean;
}

export interface Asking extends ClientAbilities {
  /** How long the client will wait for an operator. By default, until its deadline. */
  waitMs?: number;
  /** The call runs on another machine. */
  remote?: boolean;
}
