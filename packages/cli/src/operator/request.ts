import { X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import type { IncomingMessage, RequestOptions } from "node:http";
import { text } from "node:stream/consumers";
import type { PeerCertificate } from "node:tls";
import { sendRequest } from "@clawsentry/common/http";
import { visible } from "../terminal/text.js";
import type { GatewayAddress } from "./locate.js";

const SILENCE_MS = 45_000;

export class GatewayError extends Error {
  /** `status` is undefined when the gateway could not be reached. */
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

/** Trusts that certificate alone, whatever names it holds: it is seldom issued for 127.0.0.1. */
function pinned(certFile: string) {
  const ca = readFileSync(certFile);
  const expected = new X509Certificate(ca).fingerprint256;
  const checkServerIdentity = (_: string, { fingerprint256 }: PeerCertificate) =>
    fingerprint256 === expected ? undefined : new Error(`its certificate is not the one in ${certFile}`);
  return { ca, allowPartialTrustChain: true, checkServerIdentity };
}

async function refusalOf(response: IncomingMessage): Promise<GatewayError> {
  const { statusCode: status } = response;
  const body = await text(response);
  if (status === 401) {
    return new GatewayError("The gateway refused the token. Set CS_OPERATOR_TOKEN, or pass --token.", status);
  }
  const isJson = response.headers["content-type"]?.includes("json");
  const message: unknown = isJson ? JSON.parse(body)?.error : undefined;
  return new GatewayError(
    typeof message === "string" ? visible(message) : `The gateway answered ${status}`,
    status,
  );
}

interface Exchange {
  body?: unknown;
  headers?: Record<string, string>;
  signal?: AbortSignal;
  /** For a caller that asks again and again. */
  keepsAlive?: boolean;
}

/** Resolves on a 200. */
export async function send(
  address: GatewayAddress,
  path: string,
  exchange: Exchange = {},
): Promise<IncomingMessage> {
  const { url, socketPath, token, certFile, ca } = address;
  const { rootCertificates = [] } = ca ? await import("node:tls") : {};
  const options: RequestOptions = {
    method: exchange.body === undefined ? "GET" : "POST",
    headers: {
      "content-type": "application/json",
      ...(token && { authorization: `Bearer ${token}` }),
      ...exchange.headers,
    },
    signal: exchange.signal,
    timeout: SILENCE_MS,
    ...(!exchange.keepsAlive && { agent: false }),
    ...(ca && { ca: [...rootCertificates, ca] }),
    socketPath,
    ...(certFile && pinned(certFile)),
  };
  const body = exchange.body === undefined ? undefined : JSON.stringify(exchange.body);
  const response = await sendRequest(url + path, options, body).catch((error: NodeJS.ErrnoException) => {
    throw new GatewayError(
      `Cannot reach the gateway at ${socketPath ?? url}: ${error.message || error.code}`,
    );
  });
  if (response.statusCode !== 200) throw await refusalOf(response);
  return response;
}

export async function requestJson<Reply>(
  address: GatewayAddress,
  path: string,
  body?: unknown,
  exchange?: Exchange,
): Promise<Reply> {
  return JSON.parse(await text(await send(address, path, { ...exchange, body })));
}
