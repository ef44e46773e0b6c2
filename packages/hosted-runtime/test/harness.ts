import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { parseConfig, sharedConfigSchema } from "@clawsentry/agent/config";
import { createWorkerClient } from "@clawsentry/hosted-contract";
import { hostedConfig, SECRET, TOKEN } from "@clawsentry/hosted-rig";
import { startScriptedModel } from "@clawsentry/scripted-model";
import { createTabletop, listen } from "@clawsentry/tabletop-mcp";
import { createScratch } from "@clawsentry/testing";
import { onTestFinished } from "vitest";
import { createHostedRuntime } from "../src/index.js";

export const call = (name, input = {}) => ({
  toolCalls: [{ name: `mcp_tabletop_${name}`, arguments: input }],
});

export function scratchOfTest() {
  const scratch = createScratch();
  onTestFinished(scratch.remove);
  return scratch;
}

/** A loopback server that notes each JSON request, and answers with the next status. */
export async function listener(statuses = []) {
  const received = [];
  const server = createServer(async (request, response) => {
    received.push({
      url: request.url,
      authorization: request.headers.authorization,
      body: await json(request),
    });
    response.writeHead(statuses.shift() ?? 200).end("{}");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, received };
}

export async function setUp(script, { server = {}, config: change = (config) => config, ...options } = {}) {
  const scratch = scratchOfTest();
  const model = await startScriptedModel(script);
  const verified = [];
  const onVerified = (operation, { envelope }) => verified.push({ operation, ...envelope });
  const tabletop = await listen(createTabletop({ secrets: [SECRET], onVerified }));
  onTestFinished(() => Promise.all([model.close(), tabletop.close()]));
  const servers = { tabletop: { url: tabletop.url, delegationSecret: SECRET, ...server } };
  const workspace = join(scratch.root, "workspaces", "one");
  const warnings = [];

  const start = () =>
    createHostedRuntime({
      config: parseConfig(sharedConfigSchema, change(hostedConfig(model.url, servers)), {}).config,
      configFile: join(scratch.root, "config.json"),
      env: {},
      token: TOKEN,
      workspace: { path: workspace, id: "one", ttlSeconds: 60, maxBytes: 1024 * 1024, maxCount: 4 },
      guard: { check: async () => ({ allowed: true }) },
      retryDelaysMs: [],
      onWarning: (message) => warnings.push(message),
      ...options,
    });
  let runtime = await start();
  onTestFinished(() => runtime.close(0));
  const send = async (url, init) => runtime.fetch(new Request(url, init));

  return {
    ...createWorkerClient({ url: "http://worker", token: TOKEN, fetch: send }),
    model,
    tabletop,
    verified,
    workspace,
    warnings,
    close: (graceMs) => runtime.close(graceMs),
    async restart() {
      await runtime.close();
      runtime = await start();
    },
    /** Another worker on the same workspace, as during a restart. */
    async twin() {
      const other = await start();
      onTestFinished(() => other.close(0));
      return createWorkerClient({
        url: "http://twin",
        token: TOKEN,
        fetch: async (url, init) => other.fetch(new Request(url, init)),
      });
    },
    post: (body, headers = { authorization: `Bearer ${TOKEN}` }) =>
      send("http://worker/v1/chat/completions", { method: "POST", headers, body }),
    /** The last model request's messages after the system prompt, as `role: content`. */
    sent: () =>
      model.requests
        .at(-1)
        .messages.slice(1)
        .map(({ role, content }) => `${role}: ${content ?? ""}`),
  };
}
