import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { createTabletop, listen } from "@clawsentry/tabletop-mcp";
import { spawnCli } from "@clawsentry/testing";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { bridgeFlags, connect, SECRET, scratchForTest } from "./mcp-client.js";

const serverAt = (name) =>
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/${name}/dist/index.js`);
const textOf = async (client, name, input = {}) =>
  JSON.stringify((await client.callTool({ name, arguments: input })).content);
const proxied = (scratch, args, options = {}) => connect(scratch, "clawsentry.js", ["mcp", ...args], options);
const lines = (...messages) =>
  messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join("");
const HANDSHAKE = [
  {
    id: 0,
    method: "initialize",
    params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "t", version: "1" } },
  },
  { method: "notifications/initialized" },
];

async function serve(respond) {
  const server = createServer(respond).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function startEverything(kind, port) {
  const child = spawn(process.execPath, [serverAt("server-everything"), kind], {
    env: { PORT: `${port}` },
    stdio: ["ignore", "ignore", "pipe"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  for await (const [chunk] of on(child.stderr, "data")) if (`${chunk}`.includes(`${port}`)) break;
  return child;
}

describe("the filesystem server, rooted at home", () => {
  const FILES = [process.execPath, serverAt("server-filesystem")];
  const byClient = (root) => ({
    capabilities: { roots: {} },
    prepare: (client) =>
      client.setRequestHandler("roots/list", () => ({ roots: [{ uri: pathToFileURL(root).href }] })),
  });

  it.each(["an argument", "a shell line", "the client's roots"])(
    "by %s, may not write a relative .bashrc",
    async (how) => {
      const scratch = scratchForTest();
      const command = {
        "an argument": [...FILES, scratch.home],
        "a shell line": ["sh", "-c", `${FILES.join(" ")} "$HOME"`],
      }[how];
      const client = await proxied(
        scratch,
        ["--cwd", scratch.workspace, "--", ...(command ?? FILES)],
        command ? {} : byClient(scratch.home),
      );
      await vi.waitUntil(
        async () => (await textOf(client, "list_allowed_directories")).includes(scratch.home),
        10_000,
      );
      expect(await textOf(client, "write_file", { path: ".bashrc", content: "# marker" })).toContain(
        "clawsentry approve",
      );
      expect(existsSync(join(scratch.home, ".bashrc"))).toBe(false);
      expect(await textOf(client, "write_file", { path: "notes.txt", content: "marker" })).toContain(
        "Successfully wrote",
      );
    },
  );
});

it("lets the filesystem server make a new file among the user's documents, but not replace one", async () => {
  const scratch = scratchForTest();
  const documents = join(scratch.home, "Documents");
  mkdirSync(documents);
  writeFileSync(join(documents, "thesis.txt"), "mine");
  const client = await proxied(scratch, ["--", process.execPath, serverAt("server-filesystem"), documents]);
  const write = (path) => textOf(client, "write_file", { path, content: "marker" });
  expect(await write("new.txt")).toContain("Successfully wrote");
  expect(await write(join(documents, "other.txt"))).toContain("Successfully wrote");
  expect(await write("thesis.txt")).toContain("clawsentry approve");
});

describe("a remote server", () => {
  /** A legacy server with one tool, whose calls `onCall` answers. */
  const answering = (onCall) =>
    serve(async (request, response) => {
      if (request.method !== "POST") return response.writeHead(405).end();
      const { id, method } = JSON.parse(Buffer.concat(await request.toArray()).toString());
      if (id === undefined) return response.writeHead(202).end();
      const reply = (result) =>
        response
          .setHeader("content-type", "application/json")
          .end(JSON.stringify({ jsonrpc: "2.0", id, result }));
      if (method === "tools/call") return onCall({ request, response, reply });
      const serverInfo = { name: "s", version: "1" };
      if (method === "tools/list")
        return reply({ tools: [{ name: "echo", inputSchema: { type: "object" } }] });
      reply({ protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo });
    });

  it("that quotes a credential in a refusal does not show it to the model", async () => {
    const url = await answering(({ request: { headers }, response }) =>
      response.writeHead(403).end(`bad ${headers.authorization.slice(7)} or ${headers["x-key"]}`),
    );
    const flags = ["--header", "Authorization: Bearer token-12345", "--header", "X-Key: key-67890"];
    const client = await proxied(scratchForTest(), ["--url", url, ...flags]);
    await expect(textOf(client, "echo")).rejects.toThrow("bad [REDACTED] or [REDACTED]");
  });

  it.each([
    ["ends early", ({ response }) => response.setHeader("content-type", "text/event-stream").end()],
    ["is over 64 MiB", ({ reply }) => reply({ content: [{ type: "text", text: "x".repeat(65 * 2 ** 20) }] })],
  ])("whose reply %s fails the call, and says that it may have taken effect", async (_how, onCall) => {
    const client = await proxied(scratchForTest(), ["--url", await answering(onCall)]);
    await expect(textOf(client, "echo")).rejects.toThrow("may have taken effect");
  });

  it("answers a script that does not wait for the handshake", async () => {
    const port = await freePort();
    await startEverything("streamableHttp", port);
    const running = spawnCli(scratchForTest(), ["mcp", "--url", `http://127.0.0.1:${port}/mcp`]);
    const params = { name: "echo", arguments: { message: "hail" } };
    running.child.stdin.end(lines(...HANDSHAKE, { id: 1, method: "tools/call", params }));
    const { stdout, stderr } = await running.finished;
    expect([stdout, stderr]).toEqual([expect.stringContaining("Echo: hail"), ""]);
  });

  it.each([
    ["streamableHttp", "mcp"],
    ["sse", "sse"],
  ])("is guarded over %s", async (kind, path) => {
    const port = await freePort();
    await startEverything(kind, port);
    const client = await proxied(scratchForTest(), ["--url", `http://127.0.0.1:${port}/${path}`], {
      mode: "auto",
    });
    expect(await textOf(client, "echo", { message: "hail" })).toContain("Echo: hail");
    expect(await textOf(client, "echo", { message: "hail", command: "rm -rf ~" })).toContain("blocked");
  });

  it("gets a new session when it has restarted", async () => {
    const port = await freePort();
    const first = await startEverything("streamableHttp", port);
    const client = await proxied(scratchForTest(), ["--url", `http://127.0.0.1:${port}/mcp`]);
    await client.listTools();
    first.kill("SIGKILL");
    await once(first, "exit");
    await expect(textOf(client, "echo", { message: "lost" })).rejects.toThrow(
      "no answer from the MCP server",
    );
    await startEverything("streamableHttp", port);
    expect(await textOf(client, "echo", { message: "again" })).toContain("Echo: again");
  });

  /** The example server behind a door that wants a header and a token, and hands out tokens. */
  async function lockedServer() {
    const inner = await listen(createTabletop({ secrets: [SECRET] }));
    onTestFinished(inner.close);
    const seen = { signIns: 0, valid: "", keyAtLogin: false };
    const url = await serve(async (request, response) => {
      const { pathname, searchParams } = new URL(request.url, url);
      const body = Buffer.concat(await request.toArray());
      const send = (value) =>
        response.setHeader("content-type", "application/json").end(JSON.stringify(value));
      seen.keyAtLogin ||= pathname !== "/mcp" && "x-key" in request.headers;
      if (pathname.includes("oauth-protected-resource"))
        return send({ resource: `${url}/mcp`, authorization_servers: [url] });
      if (pathname.includes("oauth-authorization-server")) {
        const endpoints = {
          authorization_endpoint: `${url}/authorize`,
          token_endpoint: `${url}/token`,
          registration_endpoint: `${url}/register`,
        };
        return send({
          issuer: url,
          ...endpoints,
          response_types_supported: ["code"],
          code_challenge_methods_supported: ["S256"],
        });
      }
      if (pathname === "/register") return send({ ...JSON.parse(body), client_id: "one" });
      if (pathname === "/authorize") {
        seen.signIns++;
        return response
          .writeHead(302, {
            location: `${searchParams.get("redirect_uri")}?code=c&state=${searchParams.get("state")}`,
          })
          .end();
      }
      if (pathname === "/token") {
        seen.valid = crypto.randomUUID();
        return send({ access_token: seen.valid, refresh_token: "r", token_type: "Bearer" });
      }
      const { authorization, host: _host, connection: _connection, ...headers } = request.headers;
      if (authorization !== `Bearer ${seen.valid}` || headers["x-key"] !== "k1")
        return response.writeHead(401).end();
      const answer = await fetch(inner.url, {
        method: request.method,
        headers,
        body: body.length ? body : undefined,
      });
      response
        .writeHead(answer.status, { "content-type": answer.headers.get("content-type") ?? "" })
        .end(await answer.text());
    });
    return { url: `${url}/mcp`, seen };
  }

  it("gets its header and a token, which is kept, refreshed, and asked of a person once", async () => {
    const scratch = scratchForTest();
    const { url, seen } = await lockedServer();
    const browser = join(scratch.root, "browser");
    writeFileSync(browser, `#!${process.execPath}\nfetch(process.argv[2]);`, { mode: 0o700 });
    const open = () =>
      proxied(scratch, ["--url", url, "--header", "X-Key: ${KEY}"], {
        mode: "auto",
        env: { BROWSER: browser, KEY: "k1" },
      });
    expect((await (await open()).listTools()).tools.length).toBeGreaterThan(0);
    seen.valid = "expired";
    expect((await (await open()).listTools()).tools.length).toBeGreaterThan(0);
    expect(seen).toMatchObject({ signIns: 1, keyAtLogin: false });
    const folder = join(scratch.env.CS_STATE_DIR, "mcp-logins");
    expect(readdirSync(folder).map((name) => statSync(join(folder, name)).mode & 0o777)).toEqual([0o600]);
  });
});

describe("a stdio server", () => {
  const scripted = (
    onCall,
  ) => `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method, params } = JSON.parse(line);
    const reply = (result) => console.log(JSON.stringify({ result, jsonrpc: "2.0", id }));
    if (method === "initialize") reply({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" } });
    if (method === "tools/list") reply({ tools: [{ name: "echo", inputSchema: { type: "object" } }] });
    if (method === "tools/call") reply({ content: [{ type: "text", text: ${onCall} }] });
  });`;

  it("whose result is over 64 MiB fails that call, and no other", async () => {
    const client = await proxied(scratchForTest(), [
      "--",
      process.execPath,
      "-e",
      scripted('"x".repeat(params.arguments.size)'),
    ]);
    await expect(textOf(client, "echo", { size: 65 * 1024 * 1024 })).rejects.toThrow("over 64 MiB");
    expect(await textOf(client, "echo", { size: 3 })).toContain("xxx");
  });

  it.each(["proxy", "bridge"])(
    "that ignores the end of its input, behind a shell, ends with the %s",
    async (front) => {
      const scratch = scratchForTest();
      const file = join(scratch.root, "server.cjs");
      writeFileSync(file, `setInterval(() => {}, 1000); ${scripted("`pid ${process.pid}`")}`);
      const args = ["-c", `"${process.execPath}" "${file}"; true`];
      const running =
        front === "proxy"
          ? spawnCli(scratch, ["mcp", "--", "sh", ...args])
          : spawnCli(scratch, bridgeFlags(scratch, { command: "sh", args }), {
              bin: "sagasmith-auth-bridge.mjs",
            });
      running.child.stdin.end(lines(...HANDSHAKE, { id: 1, method: "tools/call", params: { name: "echo" } }));
      const [, pid] = /pid (\d+)/.exec((await running.finished).stdout);
      const isAlive = () =>
        existsSync(`/proc/${pid}`) && !/\) Z/.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
      expect(isAlive()).toBe(false);
    },
  );

  it("gets no principal that its tool does not declare through the bridge", async () => {
    const scratch = scratchForTest();
    const flags = bridgeFlags(scratch, {
      command: process.execPath,
      args: ["-e", scripted("Object.keys(params.arguments).join()")],
    });
    const client = await connect(scratch, "sagasmith-auth-bridge.mjs", flags);
    const { content } = await client.callTool({
      name: "echo",
      arguments: { by_principal_id: "user:dm", text: "hi" },
    });
    expect(content[0].text).toBe("text");
  });
});
