import { setTimeout as delay } from "node:timers/promises";
import { compareCodePoints } from "@clawsentry/auth-context";
import { messageOf } from "@clawsentry/common";
import { Client, SdkError, SdkErrorCode, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { TasksClientExtension } from "@modelcontextprotocol/client/ext/tasks";
import manifest from "../../package.json" with { type: "json" };
import type { McpServerConfig } from "../config.js";
import { timedOut } from "./faults.js";
import { answerForm } from "./input.js";
import { createTransport } from "./transports.js";
import { type Catalog, type LinkOptions, MODERN, type Protocol } from "./types.js";

export interface Connection {
  client: Client;
  tasks: TasksClientExtension;
  protocol: Protocol;
}

/** A process may need to start an interpreter first. */
const STDIO_START_MS = 35_000;
/** A legacy stdio server may ignore `server/discover`, so silence counts as "legacy" after this long. */
const STDIO_PROBE_MS = 15_000;

function connectTimeout({ type, toolTimeout }: McpServerConfig): number {
  return type === "stdio" ? STDIO_START_MS : Math.min(Math.max(toolTimeout, 5), 30) * 1000;
}

async function handshake(
  config: McpServerConfig,
  options: LinkOptions,
  mode: McpServerConfig["protocolMode"],
  signal: AbortSignal,
): Promise<Connection> {
  const tasks = new TasksClientExtension();
  const client = new Client(
    { name: "clawsentry", version: manifest.version },
    {
      capabilities: { elicitation: { form: { applyDefaults: true } } },
      extensions: [tasks],
      versionNegotiation: {
        mode: mode === MODERN ? { pin: MODERN } : mode,
        probe: mode === "auto" && config.type === "stdio" ? { timeoutMs: STDIO_PROBE_MS } : {},
      },
      logger: { warn: (message: unknown) => options.onWarning?.(`${options.server}: ${message}`) },
    },
  );
  client.setRequestHandler("elicitation/create", ({ params }) => answerForm(params, options));

  const transport = await createTransport(config, options);
  const timeout = connectTimeout(config);
  // The SDK's own timeout covers neither the opening of an SSE stream nor a notification.
  const settled = new AbortController();
  const deadline = delay(timeout, undefined, { signal: AbortSignal.any([settled.signal, signal]) }).then(
    () => {
      throw timedOut(`no answer within ${timeout / 1000} s`);
    },
  );
  try {
    await Promise.race([deadline, signal.aborted ? deadline : client.connect(transport)]);
  } catch (error) {
    await transport.close();
    throw error;
  } finally {
    settled.abort();
  }
  return { client, tasks, protocol: client.getProtocolEra() === "modern" ? MODERN : "legacy" };
}

export async function connect(config: McpServerConfig, options: LinkOptions, signal: AbortSignal) {
  const mode = config.type === "sse" ? "legacy" : config.protocolMode;
  try {
    return await handshake(config, options, mode, signal);
  } catch (error) {
    // Some legacy servers exit when their first message is not `initialize`.
    const exited = error instanceof SdkError && error.code === SdkErrorCode.EraNegotiationFailed;
    if (exited && config.type === "stdio" && mode === "auto")
      return handshake(config, options, "legacy", signal);
    throw error;
  }
}

export async function disconnect({ client }: Connection): Promise<void> {
  const { transport } = client;
  if (transport instanceof StreamableHTTPClientTransport && transport.sessionId) {
    await Promise.race([
      transport.terminateSession().catch(() => {}),
      delay(1000, undefined, { ref: false }),
    ]);
  }
  await client.close();
}

function byName<Item extends { name: string }>(items: Item[]): Item[] {
  return items.toSorted((left, right) => compareCodePoints(left.name, right.name));
}

export async function listCatalog(
  { client }: Connection,
  config: McpServerConfig,
  { listsExtras, server, onWarning }: LinkOptions,
): Promise<Catalog> {
  const offers = client.getServerCapabilities() ?? {};
  const request = { cacheMode: "bypass", timeout: connectTimeout(config) } as const;
  const doWithout = (error: unknown) => void onWarning?.(`${server}: a list is missing: ${messageOf(error)}`);
  const [tools, resources, prompts] = await Promise.all([
    offers.tools && client.listTools(undefined, request),
    listsExtras && offers.resources ? client.listResources(undefined, request).catch(doWithout) : undefined,
    listsExtras && offers.prompts ? client.listPrompts(undefined, request).catch(doWithout) : undefined,
  ]);
  return {
    tools: byName(tools?.tools ?? []),
    resources: byName(resources?.resources ?? []),
    prompts: byName(prompts?.prompts ?? []),
  };
}
