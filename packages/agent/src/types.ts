import type { ContextBinding } from "@clawsentry/mcp";
import type { Message, Model, Usage, UserMessage } from "@clawsentry/models";
import type { Tool, ToolGuard, ToolInput, ToolOutput } from "./tools/tool.js";

/** What the model is shown of a session. */
export interface SessionView {
  readonly key: string;
  readonly messages: readonly Message[];
  /** Stands for the turns before `messages`. */
  readonly summary?: string;
  readonly binding?: ContextBinding;
  /** The id of the last turn, if it had one. */
  readonly turn?: string;
  /** Bound to a domain that keeps its own memory: nothing in it may reach another session or Dream. */
  readonly campaignPrivate: boolean;
}

export interface AgentLimits {
  /** Model requests in one turn. */
  maxToolIterations: number;
  maxToolResultChars: number;
  /** A longer history is compacted, whatever its size in tokens. */
  maxMessages: number;
  /** The share of the limit that is left in use after compaction. */
  consolidationRatio: number;
}

export interface AgentOptions {
  model: Model;
  guard: ToolGuard;
  /** Sessions are stored in its `sessions` folder, and it is each call's working directory. */
  workspace: string;
  /** A folder for the sessions that have turned campaign-private, where tools can reach the workspace. */
  privateSessions?: string;
  /** Where NanoBot kept this workspace's sessions, if not in its `sessions` folder. They are only read. */
  nanobotSessions?: string;
  /** Asked at the start of a turn and after a context switch. See `workspacePrompt`. */
  systemPrompt?(session: SessionView, folders?: TurnRequest["folders"]): string | Promise<string>;
  limits?: Partial<AgentLimits>;
  /** Applied to text before it is stored. */
  redact?(text: string): string;
  /** Hears each new summary, except those of campaign-private sessions. */
  onSummary?(summary: string, sessionKey: string): unknown;
  onWarning?(message: string): void;
}

export interface TurnRequest {
  sessionKey: string;
  message: string;
  /** Shown during this turn, and not stored. */
  images?: UserMessage["images"];
  /** Earlier turns that the caller has kept. They open a session that has none of its own. */
  history?: readonly Message[];
  /** Shown after the message during this turn, and not stored. Unlike `instructions`, it spares prompt caches. */
  note?: string;
  /** Repeating the id of the session's last turn resumes that turn, or returns its reply if it had ended. */
  id?: string;
  /** Whether the reply that the turn with this `id` had ended with may stand. If not, it is run anew. */
  accept?(): boolean;
  /** A resumed turn first runs the calls that have no result yet. Only for tools that can tell a repeat. */
  finishesCalls?: boolean;
  /** Stores the message at once, so that the model reads it later even if this turn is stopped or fails. */
  keepUnanswered?: boolean;
  principal?: string;
  /** In place of the workspace: the calls' working directory, and the folder whose memory is in the prompt. */
  folders?: { work: string; memory: string };
  /** A function is asked before each model request, so a catalog may change during the turn. */
  tools?: readonly Tool[] | ((session: SessionView) => readonly Tool[] | Promise<readonly Tool[]>);
  /** Added to the system prompt for this turn. */
  instructions?: string;
  /** These two replace the agent's for this turn. */
  model?: Model;
  guard?: ToolGuard;
  /** Stores nothing and starts from no history, as a subagent does. Pass on its parent's binding. */
  ephemeral?: { binding?: ContextBinding };
  signal?: AbortSignal;
  /** Streams the model's text. */
  onText?(delta: string): void;
  onEvent?(event: TurnEvent): void;
}

export interface CallRecord {
  id: string;
  name: string;
  /** Absent when the model's arguments were broken. */
  input?: ToolInput;
  /** `invalid`: no such tool, or bad arguments. `refused`: the guard said no. */
  status: "ran" | "invalid" | "refused";
  output: ToolOutput;
}

export type TurnEvent =
  | { type: "tool_start"; id: string; name: string; input: ToolInput }
  | { type: "tool_end"; call: CallRecord }
  | { type: "model_reply"; provider: string; model: string; usage: Usage; startedAt: number }
  | { type: "context_switch"; binding: ContextBinding }
  | { type: "compacted"; messages: number };

export interface TurnResult {
  /** The model's last reply. */
  content: string;
  stopReason: "stop" | "length" | "content-filter" | "max-iterations";
  usage: Usage;
  model: string;
  calls: CallRecord[];
}

export interface SessionInfo {
  key: string;
  /** Milliseconds since the epoch. */
  updatedAt: number;
}

export interface Agent {
  /**
   * A session's turns run one at a time. Rejects with a `ModelError`, a failed write or the signal's
   * reason, and the history stays usable.
   */
  runTurn(request: TurnRequest): Promise<TurnResult>;
  session(key: string): SessionView;
  /** Those whose key starts with `prefix`, newest first. */
  sessions(prefix?: string): Promise<SessionInfo[]>;
  /** The last `limit` stored messages, compacted ones included, back to the last reset or context switch. */
  transcript(key: string, limit?: number): Message[];
  /** Summarises all but the last `keepTurns` turns, as for an idle session. Says whether there were any. */
  compact(key: string, options?: { keepTurns?: number; signal?: AbortSignal }): Promise<boolean>;
  /** Starts the session afresh, or from `start`, unbound unless given a binding. Its history stays on disk. */
  reset(
    key: string,
    binding?: ContextBinding,
    start?: Pick<SessionView, "messages" | "summary">,
  ): Promise<void>;
}
