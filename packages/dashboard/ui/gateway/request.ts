import { currentToken, dropToken } from "./token.js";

const TIMEOUT_MS = 30_000;
const READ_ONLY = "This needs the operator's token.";

export class GatewayError extends Error {
  /** Undefined when no answer came. */
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}

export async function send(path: string, signal: AbortSignal, body?: unknown): Promise<Response> {
  const used = currentToken();
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: {
      ...(used && { authorization: `Bearer ${used}` }),
      ...(body !== undefined && { "content-type": "application/json" }),
    },
    body: body === undefined ? undefined : JSON.stringify(body),
    cache: "no-store",
    signal,
  }).catch(() => {
    throw new GatewayError("The gateway did not answer.");
  });
  if (response.ok) return response;

  const { status } = response;
  if (status === 401) {
    // A token that may only read is refused by the other routes, and is still good.
    if (body !== undefined || path.startsWith("/agent/")) throw new GatewayError(READ_ONLY, status);
    dropToken(used);
  }
  const { error } = await response.json().catch(() => ({}));
  throw new GatewayError(typeof error === "string" ? error : `The gateway answered HTTP ${status}.`, status);
}

/** A GET, or with a body a POST. Rejects with words fit to show. */
export async function request<Body>(path: string, body?: unknown): Promise<Body> {
  return (await send(path, AbortSignal.timeout(TIMEOUT_MS), body)).json();
}

/** Leaves out the parameters that are empty. */
export function withQuery(path: string, query: Record<string, string | number | boolean | null | undefined>) {
  const given = Object.entries(query).filter(([, value]) => value || value === false);
  return given.length > 0
    ? `${path}?${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`
    : path;
}

export const sessionRoute = (id: string, rest: string) => `/report/session/${encodeURIComponent(id)}/${rest}`;

export const approvalRoute = (id: string, rest = "") => `/ahp/approvals/${encodeURIComponent(id)}${rest}`;
