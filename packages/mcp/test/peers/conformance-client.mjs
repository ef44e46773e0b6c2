// The client under test: the built host, which calls every tool of the server at the given URL.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createMcpHost } from "../../dist/index.js";

const { client_id, client_secret } = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");
const folder = mkdtempSync(join(tmpdir(), "clawsentry-logins-"));
const host = createMcpHost({
  servers: { suite: { url: process.argv.at(-1), oauth: { client_id, client_secret } } },
  // The suite's sign-in page sends a browser straight back.
  signIn: { folder, waits: true, show: (page) => fetch(page) },
  ssrfWhitelist: ["127.0.0.1/32", "::1/128"],
  elicit: async () => ({ action: "accept", content: {} }),
});
const turn = await host.openTurn({ kind: "local", sessionKey: "suite", channel: "cli" });
const faults = turn.unavailable.map(({ reason }) => reason);
for (const { name, operation } of turn.tools) {
  const outcome = await turn.call(name, operation === "add_numbers" ? { a: 2, b: 3 } : {});
  if (outcome.isError) faults.push(outcome.text);
}
await host.close();
rmSync(folder, { recursive: true });
if (faults.length > 0) throw new Error(faults.join("\n"));
