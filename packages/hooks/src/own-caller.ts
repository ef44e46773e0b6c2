import { createEvent, type Fields, normaliseEvent, type WireDecision } from "@clawsentry/ahp/wire";
import { refusalMessage, rewrittenCall } from "./hook/reply.js";
import type { HookOptions } from "./hook/run-hook.js";
import { CLOSING_LENGTH } from "./hook/texts.js";
import { withDeadline } from "./judge.js";

interface OwnSession {
  sessionId: string;
  agentId: string;
  principal?: string;
}

export interface OwnCall extends Omit<OwnSession, "sessionId"> {
  /** As an engine's `evaluate` takes it. */
  call: {
    tool: string;
    input: unknown;
    cwd: string;
    sessionId: string;
    annotations?: { readOnlyHint?: boolean; destructiveHint?: boolean };
    argumentNames?: readonly string[];
    roots?: readonly string[];
  };
  /** The tool runs on another machine. */
  remote?: boolean;
  confined?: boolean;
}

/** From the wire to the one form that the agent loop and the MCP proxy take. */
function verdictOf(reply: WireDecision) {
  if (reply.decision === "allow") return { allowed: true } as const;
  if (reply.decision === "modify") return { allowed: true, input: rewrittenCall(reply).input } as const;
  const approvalId = reply.decision === "defer" ? reply.approval_id : undefined;
  return { allowed: false, reason: refusalMessage(reply), approvalId } as const;
}

/** The engine reads 65,536 characters at a time, so a long result goes to it in overlapping pieces. */
const PIECE_LENGTH = 65_000;
const PIECE_STEP = 64_000;
const MAX_SCANNED = 16 * PIECE_STEP;

/** How our own programs put their calls to the same judge as a coding agent's hook. */
export function ownCaller({ judge, around, timeoutMs }: HookOptions, framework: string) {
  function ask(type: "pre_action" | "post_action", own: OwnCall, waitMs: number, more?: Fields) {
    const { call, agentId, principal, remote, confined } = own;
    const { tool, input, annotations } = call;
    const event = createEvent({
      event_type: type,
      session_id: call.sessionId,
      agent_id: agentId,
      source_framework: framework,
      payload: { tool, arguments: input, working_directory: call.cwd, ...more },
    });
    const context = {
      caller_adapter: `clawsentry-${framework}`,
      home: around.home,
      annotations,
      argument_names: call.argumentNames,
      roots: call.roots,
      remote,
      env: remote ? undefined : around.env,
      principal,
      confined,
    };
    const verdict = judge(event, { ...context, wait_ms: waitMs, client_changes_input: true });
    return withDeadline(verdict, timeoutMs, "no verdict came");
  }

  function tell(type: string, payload: Fields, { sessionId, agentId, principal }: OwnSession, waitMs = 0) {
    const ids = { event_type: type, session_id: sessionId, agent_id: agentId, payload };
    const read = normaliseEvent(ids, { framework });
    if (!("event" in read)) throw new Error("the event cannot be sent");
    const context = { caller_adapter: `clawsentry-${framework}`, principal, wait_ms: waitMs };
    return withDeadline(judge(read.event, context), timeoutMs, "no verdict came");
  }

  return {
    /** A chat is private, so its words are read and not recorded. */
    prompt: (session: OwnSession, prompt: string, author: "user" | "agent" | "guest") =>
      tell("pre_prompt", { words: prompt.slice(0, MAX_SCANNED), author }, session),
    reply: (session: OwnSession, text: string) =>
      tell("post_response", { closing_words: text.slice(-CLOSING_LENGTH) }, session),
    /** Puts a question to an operator. Asking again gives their answer. */
    confirm: (session: OwnSession, message: string, waitMs: number) =>
      tell("confirmation", { message }, session, waitMs),
    check: (call: OwnCall, waitMs: number) => ask("pre_action", call, waitMs).then(verdictOf),
    /** Says whether the scan found anything, and what the agent should be told. A call with no output counts too. */
    async observe(call: OwnCall, text: string): Promise<{ found: boolean; note?: string }> {
      let found = false;
      let note: string | undefined;
      for (let start = 0; start < Math.min(text.length || 1, MAX_SCANNED); start += PIECE_STEP) {
        const scan = await ask("post_action", call, 0, { result: text.slice(start, start + PIECE_LENGTH) });
        if (scan.decision !== "allow") throw new Error(scan.reason);
        found ||= scan.risk_level !== "low";
        note ??= scan.note;
      }
      return { found, note };
    },
  };
}
