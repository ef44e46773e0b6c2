#!/usr/bin/env node
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { readConfig, sharedConfigSchema } from "@clawsentry/agent/config";
import { createHostedRuntime } from "@clawsentry/hosted-runtime";
import { getRequestListener } from "@hono/node-server";
import { parseFlags } from "./flags.js";
import { guardFor, tracerFor } from "./parts.js";
import { readSettings } from "./settings.js";

const LAST_BYTES_MS = 2000;

/** A message may quote a player or a server, and must stay one line of plain text. */
const warn = (message: string) => console.error(message.replace(/\p{Cc}+/gu, " "));

async function main(): Promise<void> {
  const flags = parseFlags();
  const stopped = Promise.race(
    ["SIGTERM", "SIGINT"].map((name) => new Promise((stop) => process.on(name, stop))),
  );
  const { settings, unread } = readSettings(process.env);
  const { config, unsupported } = await readConfig(sharedConfigSchema, flags.config, process.env);
  const ignored = [...unsupported, ...unread];
  if (ignored.length > 0) warn(`The hosted worker does not use these settings: ${ignored.join(", ")}`);

  const runtime = await createHostedRuntime({
    config,
    configFile: flags.config,
    env: process.env,
    token: settings.SAGASMITH_WORKER_SERVICE_TOKEN,
    workspace: {
      path: flags.workspace,
      id: flags.workspaceId,
      ttlSeconds: flags.workspaceTtlSeconds,
      maxBytes: flags.workspaceMaxBytes,
      maxCount: flags.workspaceMaxCount,
    },
    guard: await guardFor(settings),
    tracer: await tracerFor(settings),
    onWarning: warn,
  });

  const server = createServer(getRequestListener(runtime.fetch));
  try {
    await once(server.listen(flags.port, flags.host), "listening");
    const host = flags.host.includes(":") ? `[${flags.host}]` : flags.host;
    console.log(`Hosted worker listening on http://${host}:${(server.address() as AddressInfo).port}`);
    await stopped;
  } finally {
    await runtime.close();
  }
  setTimeout(() => server.closeAllConnections(), LAST_BYTES_MS);
  await new Promise((closed) => server.close(closed));
}

try {
  await main();
  process.exit(0);
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}
