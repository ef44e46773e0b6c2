import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { listen } from "@clawsentry/tabletop-mcp";
import { fromJsonSchema, McpServer } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { runProxy } from "../src/proxy/index.js";
import { hostOf, httpServer, local, scratchFolder } from "./support.js";

const MODERN = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
  "io.modelcontextprotocol/clientInfo": { name: "test", version: "1" },
};

function regionServer() {
  const server = new McpServer({ name: "regions", version: "1" });
  const properties = {
    region: { type: "string", "x-mcp-header": "Region" },
    count: { type: "integer", "x-mcp-header": "Count" },
  };
  server.registerTool("where", { inputSchema: fromJsonSchema({ type: "object", properties }) }, (input) => ({
    content: [{ type: "text", text: JSON.stringify(input) }],
  }));
  return server;
}

test.each(["eu-1", "Zürich 東", " padded ", "", "a\r\nX-Other: 1", "=?base64?YQ==?="])(
  "the proxy sends the argument %j in the header that the official server demands",
  async (region) => {
    const { url, close } = await listen(regionServer);
    onTestFinished(close);
    const [input, output] = [new PassThrough(), new PassThrough()];
    const guard = { check: async () => ({ allowed: true as const }), observe: async () => ({}) };
    const ended = runProxy({ server: { url }, guard, input, output });
    const params = { name: "where", arguments: { region, count: 3 }, _meta: MODERN };
    input.write(`${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`);
    const { value } = await createInterface(output)[Symbol.asyncIterator]().next();
    input.end();
    await ended;
    expect(JSON.parse(value)).toMatchObject({
      result: { content: [{ text: JSON.stringify(params.arguments) }] },
    });
  },
);

test("turns go on without a server that waits for a sign-in, whose page only the owner is shown, once", async () => {
  const { port } = await httpServer((request, response) => {
    const base = `http://127.0.0.1:${port}`;
    const pages = {
      "/.well-known/oauth-protected-resource/mcp": { resource: `${base}/mcp`, authorization_servers: [base] },
      "/.well-known/oauth-authorization-server": {
        issuer: base,
        authorization_endpoint: `${base}/authorize`,
        token_endpoint: `${base}/token`,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
      },
    };
    const page = pages[request.url];
    response
      .writeHead(page ? 200 : 401, { "content-type": "application/json" })
      .end(JSON.stringify(page ?? {}));
  });
  const shown = [];
  const host = hostOf(
    { crm: { url: `http://127.0.0.1:${port}/mcp`, oauth: { clientId: "one" } } },
    { signIn: { folder: scratchFolder(), show: (page) => shown.push(page.pathname) } },
  );
  const turns = [await host.openTurn(local()), await host.openTurn(local())];
  const reasons = turns.map(({ unavailable }) => unavailable[0]?.reason);
  expect(reasons).toEqual(Array(2).fill(expect.stringMatching(/^(?!.*authorize).*waits for its owner/)));
  expect(shown).toEqual(["/authorize"]);
});
