import type { WireDecision } from "@clawsentry/ahp/wire";
import type { AgentEvent, Author, EventSource, ToolCall } from "@clawsentry/engine";
import { refusalMessage, rewrittenCall } from "./hook/reply.js";
import type { HookOptions } from "./hook/run-hook.js";
import { CLOSING_LENGTH } from "./hook/texts.js";
import { withDeadline } from "./judge.js";

type OwnSession = Pick<EventSource, "sessionId" | "agentId" | "principal" | "confined">;

export interface OwnCall extends Omit<OwnSession, "sessionId"> {
  call: ToolCall & { sessionId: string };
  /** The tool runs on another machine. */
  remote?: boolean;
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
  const ask = (event: AgentEvent, waitMs = 0, remote?: boolean) =>
    withDeadline(judge(event, { waitMs, remote, changesInput: true }), timeoutMs, "no verdict came");
  const from = ({ sessionId, agentId, principal, confined }: OwnSession, subtype?: string): EventSource => ({
    sessionId,
    agentId,
    principal,
    confined,
    framework,
    adapter: `clawsentry-${framework}`,
    subtype,
  });
  const about = ({ call, remote, ...who }: OwnCall) => ({
    ...from({ ...who, sessionId: call.sessionId }),
    call: { ...call, home: around.home, env: remote ? undefined : around.env },
  });

  return {
    /** A chat is private, so its words are read and not recorded. */
    prompt: (session: OwnSession, prompt: string, author: Author) =>
      ask({
        ...from(session, "PrePrompt"),
        type: "pre_prompt",
        text: "",
        words: prompt.slice(0, MAX_SCANNED),
        author,
      }),
    reply: (session: OwnSession, text: string) =>
      ask({ ...from(session, "PostResponse"), type: "post_response", reply: text.slice(-CLOSING_LENGTH) }),
    /** Puts a question to an operator. Asking again gives their answer. */
    confirm: (session: OwnSession, message: string, waitMs: number) =>
      ask(
        {
          ...from(session, "compat:confirmation"),
          type: "confirmation",
          text: message,
          payload: { message },
        },
        waitMs,
      ),
    check: (call: OwnCall, waitMs: number) =>
      ask({ ...about(call), type: "pre_action" }, waitMs, call.remote).then(verdictOf),
    /** Says whether the scan found anything, and what the agent should be told. A call with no output counts too. */
    async observe(call: OwnCall, text: string): Promise<{ found: boolean; note?: string }> {
      let found = false;
      let note: string | undefined;
      for (let start = 0; start < Math.min(text.length || 1, MAX_SCANNED); start += PIECE_STEP) {
        const output = text.slice(start, start + PIECE_LENGTH);
        const scan = await ask({ ...about(call), type: "post_action", output }, 0, call.remote);
        if (scan.decision !== "allow") throw new Error(scan.reason);
        found ||= scan.risk_level !== "low";
        note ??= scan.note;
      }
      return { found, note };
    },
  };
}
