import { tokenMatcher } from "@clawsentry/auth-context";
import { MAX_BODY_BYTES, parseTurnRequest, WorkerError } from "@clawsentry/hosted-contract";
import type { McpHost } from "@clawsentry/mcp";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Scheduler } from "../turn/scheduler.js";
import { streamTurn } from "./stream.js";

function refuseAsTooLarge(): never {
  throw new WorkerError(413, `the request body is over ${MAX_BODY_BYTES} bytes`);
}

export function createApp(token: string, scheduler: Scheduler, host: McpHost): Hono {
  const isToken = tokenMatcher(token);
  const countBody = bodyLimit({ maxSize: MAX_BODY_BYTES, onError: refuseAsTooLarge });
  const app = new Hono();

  app.get("/health", async (c) => {
    const status = await scheduler.trouble();
    return status ? c.json({ status }, 503) : c.json({ status: "ok" });
  });
  app.get("/metrics/mcp", (c) => c.json(host.metrics()));
  app.post(
    "/v1/chat/completions",
    (c, next) => {
      const [, given = ""] = /^Bearer +(.*)$/i.exec(c.req.header("authorization") ?? "") ?? [];
      // A header arrives as one character for each byte.
      if (!isToken(Buffer.from(given, "latin1"))) {
        throw new WorkerError(401, "invalid worker credential");
      }
      // Counting bytes as they arrive is slow, and needed only when no length is declared.
      const length = c.req.header("content-length");
      if (length === undefined) return countBody(c, next);
      return Number(length) > MAX_BODY_BYTES ? refuseAsTooLarge() : next();
    },
    async (c) => {
      const request = parseTurnRequest(new TextDecoder().decode(await c.req.arrayBuffer()));
      return request.stream ? streamTurn(scheduler, request) : c.json(await scheduler.run(request));
    },
  );
  app.all("/v1/chat/completions", (c) => c.json({ detail: "Method Not Allowed" }, 405, { allow: "POST" }));
  app.notFound((c) => c.json({ detail: "Not Found" }, 404));
  app.onError((error, c) => {
    const { status, detail } = error instanceof WorkerError ? error : { status: 500, detail: error.message };
    return c.json({ detail }, status as ContentfulStatusCode);
  });
  return app;
}
