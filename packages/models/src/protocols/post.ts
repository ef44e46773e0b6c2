import type { IncomingMessage } from "node:http";
import { sendRequest } from "@clawsentry/common/http";
import { inAskedForm } from "./reply-form.js";

function responseOf(incoming: IncomingMessage): Response {
  const headers = Object.entries(incoming.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  return new Response(ReadableStream.from(incoming), { status: incoming.statusCode, headers });
}

/** The part of `fetch` that providers use. It follows no redirect, which would carry a key to another address. */
export const post = inAskedForm(async (url, { method, headers, body, signal } = {}) => {
  const options = { method, headers: Object.fromEntries(new Headers(headers)), signal: signal ?? undefined };
  return sendRequest(String(url), options, body).then(responseOf, (cause) => {
    // The SDK knows a failure to connect by these words.
    throw new TypeError("fetch failed", { cause });
  });
});
