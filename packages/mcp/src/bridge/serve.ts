import type { Readable, Writable } from "node:stream";
import { messageOf } from "@clawsentry/common";
import {
  type ElicitRequestFormParams,
  type Progress,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerCapabilities,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { Link } from "../client/index.js";
import type { Elicitation, ElicitationAnswer } from "../client/types.js";
import type { Environment } from "../config.js";
import { createMeter } from "../metrics.js";
import type { SafeFetch } from "../safe-fetch/index.js";
import type { BridgeSettings } from "./files.js";
import { AnsweringTransport } from "./last-answers.js";
import { signedCaller } from "./signed-call.js";

export interface BridgeOptions extends BridgeSettings {
  input: Readable;
  output: Writable;
  /** What a stdio server inherits under the config's `env`. */
  env?: Environment;
  onWarning?: (message: string) => void;
  signal?: AbortSignal;
}

/** Requests that pass through unsigned, by the capability that offers them. */
const PASSED_THROUGH = {
  resources: ["resources/list", "resources/templates/list", "resources/read"],
  prompts: ["prompts/list", "prompts/get"],
  completions: ["completion/complete"],
} as const;

function frontOf(
  link: Link,
  offers: ServerCapabilities,
  call: ReturnType<typeof signedCaller>,
  instructions?: string,
) {
  const server = new Server(
    { name: "sagasmith-auth-bridge", version: "2" },
    { capabilities: { tools: { listChanged: true } }, instructions },
  );
  const toolNamed = (name: string) => link.catalog.tools.find((tool) => tool.name === name);

  server.setRequestHandler("tools/list", async () => {
    await link.refreshed;
    return { tools: [...link.catalog.tools], ttlMs: 5000, cacheScope: "private" };
  });
  server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
    if (!toolNamed(params.name)) await link.refresh();
    const tool = toolNamed(params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `Unknown tool: ${params.name}`);
    const progressToken = params._meta?.progressToken;
    const onprogress =
      progressToken === undefined
        ? undefined
        : (progress: Progress) =>
            void mcpReq
              .notify({ method: "notifications/progress", params: { ...progress, progressToken } })
              .catch(() => {});
    return call({ tool, arguments: params.arguments ?? {}, signal: mcpReq.signal, onprogress });
  });

  for (const capability of ["resources", "prompts", "completions"] as const) {
    if (!offers[capability]) continue;
    server.registerCapabilities({ [capability]: {} });
    for (const method of PASSED_THROUGH[capability]) {
      server.setRequestHandler(method, ({ params }, { mcpReq: { signal } }) =>
        link.send({ phase: "tool", replayable: true, signal }, ({ client }) =>
          client.request(
            { method, params: { ...params, _meta: undefined } },
            { signal, timeout: link.config.toolTimeout * 1000 },
          ),
        ),
      );
    }
  }
  return server;
}

/** Only a legacy client can be asked in mid-call. For any other, the form is declined. */
async function relayForm(front: Server | undefined, { message, requestedSchema }: Elicitation) {
  const form = { message, requestedSchema } as ElicitRequestFormParams;
  const answer = await front?.elicitInput(form).catch(() => undefined);
  return (answer ?? { action: "decline" }) as ElicitationAnswer;
}

/** Serves one MCP server to one client, signing each call, until the client leaves. Rejects if it cannot start. */
export async function serveBridge(options: BridgeOptions): Promise<void> {
  const { config, input, output, env, onWarning, signal } = options;
  let front: Server | undefined;
  let network: SafeFetch | undefined;
  const link = new Link(config, {
    server: config.targetService ?? "server",
    meter: createMeter(),
    listsExtras: false,
    env,
    onWarning,
    elicit: (request) => relayForm(front, request),
    onToolsChanged: () => void front?.sendToolListChanged().catch(() => {}),
    async loadFetch() {
      // The operator wrote this URL, and it is usually on loopback. Redirects are still refused.
      network ??= (await import("../safe-fetch/index.js")).createSafeFetch({ allow: ["0.0.0.0/0", "::/0"] });
      return network.fetch;
    },
  });
  signal?.addEventListener("abort", () => void link.close());

  try {
    const { client } = await link.connected().catch((error) => {
      throw new Error(`Cannot connect to ${link.options.server}: ${messageOf(error)}`);
    });
    const [offers, instructions] = [client.getServerCapabilities() ?? {}, client.getInstructions()];
    const call = signedCaller(link, options);
    const transport = new AnsweringTransport(input, output);
    const build = () => {
      front = frontOf(link, offers, call, instructions);
      return front;
    };
    const serving = serveStdio(build, { transport, onerror: (error) => onWarning?.(error.message) });
    signal?.addEventListener("abort", () => void serving.close());
    await new Promise<void>((resolve) => {
      const { onclose } = transport;
      transport.onclose = () => {
        onclose?.();
        resolve();
      };
    });
  } finally {
    input.unpipe().pause();
    await link.close();
    await network?.close();
  }
}
