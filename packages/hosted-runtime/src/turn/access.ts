import type { Agent, TurnRequest } from "@clawsentry/agent";
import type { McpTurn } from "@clawsentry/mcp";

/**
 * Starts a bound history afresh if its requester's rights have changed. The turn must allow the call that asks.
 * While the server cannot say, the history is kept for later, and this gives what the turn runs on in its place.
 */
export async function checkAccess(
  agent: Agent,
  sessionKey: string,
  mcp: McpTurn,
  signal: AbortSignal,
): Promise<TurnRequest["ephemeral"]> {
  const { binding } = agent.session(sessionKey);
  if (!binding) return undefined;
  const check = await mcp.checkContext(binding, signal);
  const unconfirmed = { ...binding, role: "", audience: "", context_epoch: "unconfirmed" };
  if (check.status === "unreachable") return { binding: unconfirmed };
  if (check.status === "refused") await agent.reset(sessionKey, unconfirmed);
  if (check.status === "bound" && check.binding.context_epoch !== binding.context_epoch)
    await agent.reset(sessionKey, check.binding);
  return undefined;
}
