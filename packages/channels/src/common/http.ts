import { attempt } from "@clawsentry/common";
import { RateLimited } from "../contract.js";

export const MAX_MEDIA_BYTES = 50 * 1024 * 1024;
export const TIMEOUT_MS = 60_000;

export interface Call {
  method?: string;
  headers?: Record<string, string>;
  json?: unknown;
  body?: Uint8Array | FormData;
  signal?: AbortSignal;
}

export interface HttpReply<Body> {
  ok: boolean;
  status: number;
  headers: Headers;
  /** Empty when the answer is not a JSON object, as from a proxy. */
  body: Partial<Body>;
}

export async function readLimited(chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Buffer> {
  const kept: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_MEDIA_BYTES) throw new Error("the file is larger than 50 MiB");
    kept.push(chunk);
  }
  return Buffer.concat(kept);
}

async function exchange(url: string, { method, headers, json, body, signal }: Call) {
  signal?.throwIfAborted();
  // AbortSignal.any would keep every request alive for as long as `signal` lives.
  const request = new AbortController();
  const stop = () => request.abort();
  const timer = setTimeout(() => request.abort(new Error("no answer in 60 seconds")), TIMEOUT_MS);
  signal?.addEventListener("abort", stop);
  try {
    const sent = json === undefined ? body : JSON.stringify(json);
    const response = await fetch(url, {
      method: method ?? (sent ? "POST" : "GET"),
      headers: json === undefined ? headers : { "content-type": "application/json", ...headers },
      body: sent,
      signal: request.signal,
    });
    return { response, bytes: await readLimited(response.body ?? []) };
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}

export function parseJson<Shape>(bytes: { toString(): string }): Partial<Shape> {
  const value = attempt(() => JSON.parse(bytes.toString()));
  return typeof value === "object" && value !== null ? value : {};
}

export async function request<Body>(url: string, call: Call = {}): Promise<HttpReply<Body>> {
  const { response, bytes } = await exchange(url, call);
  return {
    ok: response.ok,
    status: response.status,
    headers: response.headers,
    body: parseJson<Body>(bytes),
  };
}

/** `url` must come from the platform, never from a sender. */
export async function download(url: string, headers?: Record<string, string>): Promise<Buffer> {
  const { response, bytes } = await exchange(url, { headers });
  if (!response.ok) throw new Error(`the file could not be fetched (HTTP ${response.status})`);
  return bytes;
}

/** From a header that counts seconds. */
export function rateLimited(headers: Headers, name = "retry-after"): RateLimited {
  const seconds = Number.parseFloat(headers.get(name) ?? "");
  return new RateLimited(seconds >= 0 ? seconds * 1000 : undefined);
}

export function formOf(
  fields: Record<string, string>,
  field: string,
  file: { name: string; bytes: Uint8Array },
): FormData {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.set(name, value);
  form.set(field, new Blob([file.bytes]), file.name);
  return form;
}

export const refusal = (status: number, code: unknown, message: unknown): string =>
  `${message || "the request was refused"} (${code ? `code ${code}` : `HTTP ${status}`})`;
