import type { Agent } from "@clawsentry/agent";
import type { McpTurn } from "@clawsentry/mcp";

/** Starts a bound history afresh if its requester's rights have changed. The turn must allow the call that asks. */
export async function checkAccess(agent: Agent, sessionKey: string, mcp: McpTurn, signal: AbortSignal) {
  const { binding } = agent.session(sessionKey);
  if (!binding) return;
  const check = await mcp.checkContext(binding, signal);
  if (check.status === "unsupported") return;
  if (check.status !== "bound")
    await agent.reset(sessionKey, { ...binding, role: "", audience: "", context_epoch: "unconfirmed" });
  else if (check.binding.context_epoch !== binding.context_epoch)
    await agent.reset(sessionKey, check.binding);
}
