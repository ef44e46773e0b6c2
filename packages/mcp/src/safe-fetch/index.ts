import { isIP, type Socket } from "node:net";
import { Agent, buildConnector, Headers, type RequestInit as UndiciInit, fetch as undiciFetch } from "undici";
import { addressPolicy } from "./addresses.js";
import { BlockedUrlError, UnreachableError } from "./errors.js";
import { CONNECT_TIMEOUT_MS, type Dial, type Resolve, systemDial, systemResolve } from "./network.js";

export { BlockedUrlError, type Dial, type Resolve, UnreachableError };

export interface SafeFetchOptions {
  /** Private ranges that may be reached all the same, as CIDRs. */
  allow?: readonly string[];
  /** None by default. Only GET and HEAD are redirected, and each hop is checked. */
  maxRedirects?: number;
  /** Bytes of one response on the wire; 64 MiB by default. */
  maxResponseBytes?: number;
  resolve?: Resolve;
  dial?: Dial;
}

export interface SafeFetch {
  /** It has no timeout but the connection's: pass a `signal`. */
  fetch(url: string | URL, init?: RequestInit): Promise<Response>;
  close(): Promise<void>;
}

const REDIRECTS = new Set([301, 302, 303, 307, 308]);
const FOLLOWED = { redirect: "manual" } as const;
/** With any other settings, `fetch` first copies the request and its body, which is a third of its work. */
const UNFOLLOWED = { redirect: "error", window: null } as const;
/** Any other header may be a credential, so it does not follow a redirect to another origin. */
const HARMLESS_HEADERS = /^(accept(-.+)?|user-agent|range)$/;

/** Resolves once, vets every answer and dials those very addresses, so DNS cannot change in between. */
function vettingConnector({ allow = [], resolve = systemResolve, dial = systemDial }: SafeFetchOptions) {
  const permits = addressPolicy(allow);
  const secure = buildConnector({ timeout: CONNECT_TIMEOUT_MS });

  async function open(hostname: string, port: number): Promise<Socket> {
    try {
      const addresses = isIP(hostname) ? [hostname] : await resolve(hostname);
      if (addresses.length === 0) throw new Error("it has no address");
      const refused = addresses.find((address) => !permits(address));
      if (refused === undefined) return await dial(addresses, port);
      throw new BlockedUrlError(
        `${hostname} is at the private address ${refused}, which tools.ssrfWhitelist does not allow`,
      );
    } catch (cause) {
      if (cause instanceof BlockedUrlError) throw cause;
      const { code, message } = cause as NodeJS.ErrnoException;
      const reason = code === "ABORT_ERR" ? "timed out" : (code ?? message);
      throw new UnreachableError(`cannot reach ${hostname}:${port} (${reason})`, { cause });
    }
  }

  const connector: buildConnector.connector = (target, done) => {
    const tls = target.protocol === "https:";
    open(target.hostname, Number(target.port) || (tls ? 443 : 80)).then(
      (socket) => (tls ? secure({ ...target, httpSocket: socket }, done) : done(null, socket)),
      (error: Error) => done(error, null),
    );
  };
  return connector;
}

/** A `fetch` for URLs that someone else chose: it reaches only public HTTP and HTTPS addresses. */
export function createSafeFetch(options: SafeFetchOptions = {}): SafeFetch {
  const dispatcher = new Agent({
    connect: vettingConnector(options),
    maxResponseSize: options.maxResponseBytes ?? 64 * 1024 * 1024,
    headersTimeout: 0,
    bodyTimeout: 0,
  });

  async function request(url: URL, init: UndiciInit, redirectsLeft: number): Promise<Response> {
    if (url.protocol !== "http:" && url.protocol !== "https:") {
      throw new BlockedUrlError(`only http and https URLs can be fetched, not ${url.protocol}`);
    }
    if (url.username || url.password)
      throw new BlockedUrlError("a URL must not hold a user name or password");
    const follows = redirectsLeft > 0 && /^(GET|HEAD)$/i.test(init.method ?? "GET");
    const response = await undiciFetch(url, {
      ...init,
      dispatcher,
      ...(follows ? FOLLOWED : UNFOLLOWED),
    }).catch((error: Error) => {
      const { cause } = error;
      if (cause instanceof BlockedUrlError || cause instanceof UnreachableError) throw cause;
      if (cause instanceof Error && cause.message === "unexpected redirect")
        throw new BlockedUrlError(`${url.host} answered with a redirect, which was refused`);
      throw error;
    });
    const location = response.headers.get("location");
    if (!REDIRECTS.has(response.status) || location === null) return response as unknown as Response;

    await response.body?.cancel();
    const next = new URL(location, url);
    const headers = [...new Headers(init.headers)].filter(
      ([name]) => next.origin === url.origin || HARMLESS_HEADERS.test(name),
    );
    return request(next, { ...init, headers }, redirectsLeft - 1);
  }

  return {
    fetch: async (url, init = {}) => request(new URL(url), init as UndiciInit, options.maxRedirects ?? 0),
    close: () => dispatcher.destroy(),
  };
}
