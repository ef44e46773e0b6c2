import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export interface LedgerCall {
  name: string;
  arguments: { what?: string; idempotency_key?: string; bytes?: number; expected_revision?: number };
  _meta: { sagasmith_auth_context?: { base_revision: number } };
}

/** What becomes of a call's reply. The call itself has taken effect by then. */
export type ReplyFault = "drop" | "truncate" | undefined;

const taking = (...names: string[]) => ({
  type: "object",
  properties: Object.fromEntries(["what", "bytes", ...names].map((name) => [name, {}])),
});

const TOOLS = [
  { name: "keyed", inputSchema: taking("idempotency_key", "expected_revision") },
  { name: "unkeyed", inputSchema: taking() },
  { name: "bound", inputSchema: taking("campaign_id"), _meta: { sagasmith_domain_context: "ledger" } },
  { name: "read", inputSchema: taking(), annotations: { readOnlyHint: true } },
];

export const LEDGER_OPERATIONS = TOOLS.map(({ name }) => name);

/** An MCP server that lists each write. As the D&D server does, it refuses a used key for another request. */
export async function startLedger(onCall?: (call: LedgerCall) => ReplyFault | Promise<ReplyFault>) {
  const calls: LedgerCall[] = [];
  const writes: string[] = [];
  const keys = new Map<unknown, string>();

  function perform({ name, arguments: { what = "", idempotency_key: key, bytes } }: LedgerCall) {
    if (keys.has(key) && keys.get(key) !== what)
      return { isError: true, content: [{ type: "text", text: "this key was used for another request" }] };
    if (name !== "read" && !keys.has(key)) writes.push(what);
    if (key) keys.set(key, what);
    return { content: [{ type: "text", text: `done ${what}${" ".repeat(bytes ?? 0)}` }] };
  }

  const server = createServer(async (request, response) => {
    const { id, method, params } = JSON.parse(await text(request).catch(() => "{}"));
    const bodyOf = (result: object) =>
      JSON.stringify({ jsonrpc: "2.0", id, result: { resultType: "complete", ...result } });
    response.setHeader("content-type", "application/json");
    if (method !== "tools/call") {
      const discovery = { supportedVersions: ["2026-07-28"], capabilities: { tools: {} } };
      return response.end(
        bodyOf({
          ...(method === "tools/list" ? { tools: TOOLS } : discovery),
          ttlMs: 0,
          cacheScope: "private",
        }),
      );
    }
    calls.push(params);
    const body = bodyOf(perform(params));
    const fault = await onCall?.(params);
    return fault === "drop" ? response.destroy() : response.end(fault ? body.slice(0, -9) : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`,
    calls,
    writes,
    close: () => void server.close().closeAllConnections(),
  };
}
