import { type HookOptions, ownCaller, toHookReply } from "@clawsentry/hooks";
import type { DescriptionGuard, ProxyGuard } from "@clawsentry/mcp/proxy";
import { toolMemory } from "./tool-memory.js";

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
  const place = { sessionId, cwd, remote, agentId: "mcp-client" };
  return {
    async check(call) {
      const answer = toHookReply(await check({ ...call, ...place }, waitMs), { asks: false, changes: true });
      if ("message" in answer) return { allowed: false, reason: answer.message };
      return answer.kind === "change" ? { allowed: true, input: answer.input } : { allowed: true };
    },
    observe: (call, text) => observe({ ...call, ...place }, text),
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
  const place = { sessionId, cwd, agentId: "mcp-client" };
  return {
    memory: toolMemory(stateDir, serverId),
    scan: async (what, text) =>
      (await observe({ tool: "tools/list", input: { query: what }, ...place }, text)).found,
    async confirm(question) {
      // The answer must still count when the client has started the proxy again.
      const verdict = await confirm({ ...place, sessionId: `mcp-tools-${serverId}` }, question, waitMs);
      if (verdict.decision === "allow") return { allowed: true };
      const { decision, approval_id: id, reason } = verdict;
      const waits = `Ask the user to read it with "clawsentry approvals" and run "clawsentry approve ${id}", then try again.`;
      return { allowed: false, reason: decision === "defer" && id ? waits : `It is not accepted: ${reason}` };
    },
  };
}
