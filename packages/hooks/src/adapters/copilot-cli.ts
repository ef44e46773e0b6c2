import type { Fields } from "@clawsentry/ahp/wire";
import { type Adapter, permission } from "./adapter.js";
import { showsItsInterface } from "./starter.js";

const HEADLESS_FLAG = /^(-s?p|--prompt|(--|--mode=)?autopilot)(=|$)/;

/** Its own payloads do not name their event. */
function eventOf(payload: Fields): string | undefined {
  if ("toolName" in payload) return "toolResult" in payload ? "postToolUse" : "preToolUse";
  if ("prompt" in payload) return "userPromptSubmitted";
  if ("source" in payload) return "sessionStart";
  return "reason" in payload ? "sessionEnd" : undefined;
}

export const copilotCli: Adapter = {
  name: "copilot-cli",
  translate: (payload) => ({
    hook_event_name: eventOf(payload),
    // A subagent has a session of its own, but works for the user's, and its prompts are not the user's.
    session_id: payload.parentAgentId ?? payload.sessionId,
    agent_id: payload.parentAgentId && payload.agentId,
    // Its `sql` reaches only the session's own scratch database. An MCP tool's name starts with its server's.
    tool_name: payload.toolName === "sql" ? "session_sql" : payload.toolName,
    tool_input: payload.toolArgs,
    tool_response: payload.toolResult,
    ...payload,
  }),
  denyCall: (message) => permission("deny", message),
  ask: {
    // With nobody watching it refuses an ask unseen, which would leave nothing to approve.
    showsPrompts: () => showsItsInterface("copilot", HEADLESS_FLAG) !== false,
    available: (_payload, { showsPrompts }) => showsPrompts !== false,
    reply: (message) => permission("ask", message),
  },
  note: (additionalContext) => ({ additionalContext }),
  change: (modifiedArgs) => ({ modifiedArgs }),
};
