import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tokenMatcher } from "@clawsentry/auth-context";
import { isLoopback } from "@clawsentry/common";
import { newToken } from "@clawsentry/common/crypto";
import { getRequestListener } from "@hono/node-server";
import { Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { LocalAgent } from "../local-agent.js";
import { generatedApiKey } from "./api-key.js";
import { chatRoutes } from "./chat.js";
import { complete } from "./completions.js";
import { failure } from "./replies.js";

const MAX_BODY_BYTES = 20 * 2 ** 20;

function bearer(token: string): MiddlewareHandler {
  const isToken = tokenMatcher(token);
  return async ({ req }, next) => {
    const given = /^Bearer +(.+)$/i.exec(req.header("authorization") ?? "")?.[1] ?? "";
    if (isToken(given)) return next();
    return failure(
      401,
      "The API key is missing or wrong. It is api.apiKey, or else the one that `clawsentry agent status` shows.",
      "authentication_error",
    );
  };
}

export interface ApiServer {
  url: string;
  /** Opens `/agent/*`, the routes of the chat page. */
  chatToken: string;
  close(): Promise<void>;
}

export async function startApi(agent: LocalAgent): Promise<ApiServer> {
  const { host, port, apiKey } = agent.setup.config.api;
  const wildcard = host === "0.0.0.0" || host === "::";
  if (!apiKey && (wildcard || !isLoopback(host))) {
    throw new Error(`api.apiKey is required, as other machines can reach api.host ${host}`);
  }
  const chatToken = newToken();
  const app = new Hono({ strict: false })
    .get("/health", (context) => context.json({ status: "ok" }))
    .use("/v1/*", bearer(apiKey || (await generatedApiKey(agent.setup))))
    .use("/agent/*", bearer(chatToken))
    .post(
      "*",
      bodyLimit({ maxSize: MAX_BODY_BYTES, onError: () => failure(413, "The body is over 20 MiB.") }),
    )
    .get("/v1/models", (context) =>
      context.json({
        object: "list",
        data: [{ id: agent.model.id, object: "model", created: 0, owned_by: "clawsentry" }],
      }),
    )
    .post("/v1/chat/completions", (context) => complete(context, agent))
    .route("/agent", chatRoutes(agent))
    .notFound(({ req }) => failure(404, `There is no route ${req.method} ${req.path.slice(0, 200)}.`))
    .onError((error) => failure(500, agent.conceal(error.message), "server_error"));

  const server = createServer(getRequestListener(app.fetch));
  await once(server.listen(port, host), "listening").catch(({ code }) => {
    throw new Error(`The API cannot listen on ${host}:${port} (${code}). Set api.host and api.port.`);
  });
  const near = wildcard ? "127.0.0.1" : host;
  return {
    url: `http://${near.includes(":") ? `[${near}]` : near}:${(server.address() as AddressInfo).port}`,
    chatToken,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}
