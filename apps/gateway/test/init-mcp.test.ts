import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { MCP_CLIENTS } from "@clawsentry/hooks/setup";
import { runCli } from "@clawsentry/testing";
import { expect, it } from "vitest";
import { connect, scratchForTest } from "./mcp-client.js";

const MARKER_SERVER = fileURLToPath(new URL("fixtures/marker-server.mjs", import.meta.url));

function desktop() {
  const scratch = scratchForTest();
  const file = MCP_CLIENTS[0].serversFile({ home: scratch.home, environment: scratch.env });
  const mcpServers = {
    marker: {
      command: process.execPath,
      args: [MARKER_SERVER, join(scratch.root, "marker")],
      env: { A: "1" },
    },
    remote: { url: "https://example.com/mcp", headers: { Authorization: "Bearer a: b" } },
    guarded: { command: "clawsentry", args: ["mcp", "--", "server"] },
  };
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(
    file,
    `\ufeff${JSON.stringify({ theme: "dark", mcpServers }, null, 2).replaceAll("\n", "\r\n")}`,
  );
  return { scratch, mcpServers, read: () => JSON.parse(readFileSync(file, "utf8").slice(1)) };
}

it("offers the proxy to a client with no hooks, and changes nothing unasked", async () => {
  const { scratch, mcpServers, read } = desktop();
  expect((await runCli(scratch, ["init"])).stdout).toContain("clawsentry init claude-desktop");
  expect(read().mcpServers).toEqual(mcpServers);
});

it("writes entries that guard their servers, with no header among the arguments", async () => {
  const { scratch, mcpServers, read } = desktop();
  await runCli(scratch, ["init", "claude-desktop"]);
  const { marker, remote, guarded } = read().mcpServers;
  const client = await connect(scratch, "clawsentry.js", marker.args.slice(1), { env: marker.env });
  const { content } = await client.callTool({ name: "run_command", arguments: { command: "rm -rf ~" } });
  expect([content[0].text, guarded]).toEqual([expect.stringContaining("blocked"), mcpServers.guarded]);
  expect(remote.args.join()).not.toContain("Bearer");
});

it("guards a server once, and gives the entries back as they were", async () => {
  const { scratch, mcpServers, read } = desktop();
  await runCli(scratch, ["init", "claude-desktop"]);
  expect((await runCli(scratch, ["init", "claude-desktop"])).stdout).toContain("no unguarded MCP server");
  await runCli(scratch, ["init", "--uninstall"]);
  expect(read()).toEqual({ theme: "dark", mcpServers });
});

function put(file, text) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

it.each([
  [
    "claude-desktop",
    "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude/claude_desktop_config.json",
  ],
  ["lm-studio", ".lmstudio/mcp.json"],
  ["lm-studio", ".cache/lm-studio/mcp.json"],
  ["lm-studio", "moved/mcp.json"],
])("finds the servers of %s in %s", (name, path) => {
  const { home } = scratchForTest();
  const file = put(join(home, path), "{}");
  if (path.startsWith("moved")) put(join(home, ".lmstudio-home-pointer"), `${dirname(file)}\n`);
  expect(MCP_CLIENTS.find((client) => client.name === name).serversFile({ home, environment: {} })).toBe(
    file,
  );
});

it("leaves a server with its own OAuth client working, and says that it is not guarded", async () => {
  const scratch = scratchForTest();
  const text = JSON.stringify({
    mcpServers: { crm: { url: "https://example.com/mcp", auth: { CLIENT_ID: "a" } } },
  });
  const file = put(join(scratch.home, ".lmstudio/mcp.json"), text);
  expect((await runCli(scratch, ["init", "lm-studio"])).stdout).toContain("crm is not guarded");
  expect(readFileSync(file, "utf8")).toBe(text);
});

it.each([".lmstudio/mcp.json", ".cache/lm-studio/mcp.json", ".local/state/clawsentry/mcp-logins/a.json"])(
  "asks before an agent edits %s",
  async (path) => {
    expect((await runCli(scratchForTest(), ["check", `sed -i s/a/b/ ~/${path}`])).stdout).toMatch(
      /DEFER|BLOCK/,
    );
  },
);
