import { type HookOptions, ownCaller } from "@clawsentry/hooks";
import type { DescriptionGuard, GuardedCall, ProxyGuard } from "@clawsentry/mcp/proxy";
import { toolMemory } from "./tool-memory.js";

const AGENT_ID = "mcp-client";

interface Place {
  sessionId: string;
  cwd: string;
  waitMs: number;
  /** The server is at a URL, so this disk does not show what its calls put at stake. */
  remote: boolean;
}

/** The proxy's guard, on the same judge as a coding agent's hook. */
export function proxyGuard(options: HookOptions, { sessionId, cwd, waitMs, remote }: Place): ProxyGuard {
  const { check, observe } = ownCaller(options, "mcp");
  const placed = (call: GuardedCall) => ({ call: { ...call, sessionId, cwd }, agentId: AGENT_ID, remote });
  return {
    check: (call) => check(placed(call), waitMs),
    observe: (call, text) => observe(placed(call), text),
  };
}

/** Has descriptions scanned by that judge, and puts a changed one to its operators as an approval. */
export function descriptionGuard(
  options: HookOptions,
  { sessionId, cwd, waitMs }: Place,
  stateDir: string,
  serverId: string,
): DescriptionGuard {
  const { observe, confirm } = ownCaller(options, "mcp");
  return {
    memory: toolMemory(stateDir, serverId),
    async scan(what, text) {
      const call = { tool: "tools/list", input: { query: what }, sessionId, cwd };
      return (await observe({ call, agentId: AGENT_ID }, text)).found;
    },
    async confirm(question) {
      // The answer must still count when the client has started the proxy again.
      const verdict = await confirm(
        { sessionId: `mcp-tools-${serverId}`, agentId: AGENT_ID },
        question,
        waitMs,
      );
      if (verdict.decision === "allow") return { allowed: true };
      const { decision, approval_id: id, reason } = verdict;
      const waits = `Ask the user to read it with "clawsentry approvals" and run "clawsentry approve ${id}", then try again.`;
      return { allowed: false, reason: decision === "defer" && id ? waits : `It is not accepted: ${reason}` };
    },
  };
}
