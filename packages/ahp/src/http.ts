import { sendRequest } from "@clawsentry/common/http";
import type { Transport } from "./socket.js";
import type { RpcReply } from "./types.js";

/** Posts to a gateway's `/ahp` route. `url` is the gateway's base address. */
export function httpTransport(url: string, token?: string): Transport {
  const endpoint = `${url.replace(/\/+$/, "")}/ahp`;
  const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
  return {
    async send(request, timeoutMs) {
      const signal = AbortSignal.timeout(timeoutMs);
      try {
        const response = await sendRequest(
          endpoint,
          { method: "POST", headers, signal },
          JSON.stringify(request),
        );
        const text = (await response.setEncoding("utf8").toArray()).join("");
        if (response.statusCode !== 200) throw new Error(`HTTP ${response.statusCode} ${text.slice(0, 200)}`);
        return JSON.parse(text) as RpcReply;
      } catch (error) {
        throw signal.aborted ? new Error(`no answer within ${timeoutMs} ms`) : error;
      }
    },
    close() {},
  };
}
