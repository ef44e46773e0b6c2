import type { IncomingMessage } from "node:http";
import type { RequestOptions } from "node:https";

/**
 * Resolves once the reply's head has come, and throws at once if the request cannot be made. `timeout` bounds
 * each silence. Not `fetch`, which is slow to load, holds far more memory in a busy process, cannot pin a
 * certificate, and follows redirects with our headers.
 */
export function sendRequest(
  url: string,
  { signal, ...options }: RequestOptions,
  body?: unknown,
): Promise<IncomingMessage> {
  signal?.throwIfAborted();
  const client = /^https:/i.test(url)
    ? process.getBuiltinModule("node:https")
    : process.getBuiltinModule("node:http");
  const request = client.request(url, options);
  return new Promise((resolve, reject) => {
    // Node's own `signal` option ends the process if it fires while a finished reply's socket is being freed.
    const abort = () => {
      reject(signal?.reason);
      request.destroy();
    };
    signal?.addEventListener("abort", abort);
    request.on("close", () => signal?.removeEventListener("abort", abort));
    // Without this check the default agent's own timeout, meant for idle sockets, would end a slow reply.
    if (options.timeout) request.on("timeout", () => request.destroy(new Error("it went silent")));
    request.on("response", resolve).on("error", reject).end(body);
  });
}
