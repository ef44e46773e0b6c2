import type { Agent } from "@clawsentry/agent";
import type { CheckedTurnRequest } from "@clawsentry/hosted-contract";
import { principalFingerprint } from "@clawsentry/mcp";
import { digestOf, lastingContext } from "./progress.js";

/** A session has one history for each party. Every lasting field that is not one turn's own tells parties apart. */
export function historyKey(request: CheckedTurnRequest): string {
  const {
    room_turn_id: _turn,
    idempotency_key: _key,
    base_revision: _revision,
    allowed_operations: _operations,
    ...party
  } = lastingContext(request);
  return `service/${request.session_id}/${digestOf(party).toString("hex").slice(0, 32)}`;
}

/** What the guard and its records call the session. Format 1 kept the session's one history under it. */
export const sessionName = ({ session_id }: CheckedTurnRequest) => `service:${session_id}`;

/**
 * Migrates a history of format 1, which does not say whose it is. A binding does, and then it goes whole to that
 * party. Without one, the next party gets what was said, and no tool's result.
 */
export async function adoptSharedHistory(agent: Agent, request: CheckedTurnRequest): Promise<void> {
  const { campaign_id, requester_principal } = request.trusted_context;
  const { messages, summary, binding } = agent.session(sessionName(request));
  if (messages.length === 0 && !summary) return;
  const isTheirs =
    binding?.campaign_id === campaign_id &&
    binding.principal_fingerprint === principalFingerprint(requester_principal);
  if (binding && !isTheirs) return;
  const said = messages.filter(
    (message) => message.role === "user" || (message.role === "assistant" && !message.toolCalls?.length),
  );
  await agent.reset(historyKey(request), binding, binding ? { messages, summary } : { messages: said });
  await agent.reset(sessionName(request));
}
