import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { isLoopback } from "@clawsentry/common";
import type { Team } from "@clawsentry/supervisor";
import type { ServerOptions } from "../options.js";

/** What a route needs: nothing, or the right to ask for decisions, read reports, operate, or report as a member. */
export type Need = "open" | "ask" | "read" | "operate" | "member";

export interface Access {
  /** Looks up a token that is a person's own, so that `permits` knows it. Gives that person's name. */
  identify(request: IncomingMessage, team: Pick<Team, "identify">): Promise<string | undefined>;
  /** Which token the request carries. */
  holder(request: IncomingMessage): "operator" | "agent" | undefined;
  permits(request: IncomingMessage, need: Need): boolean;
  /** Why the request's Host is refused, if it is. */
  hostProblem(request: IncomingMessage): string | undefined;
  /** Why its Origin is refused, if it is. */
  originProblem(request: IncomingMessage): string | undefined;
}

/** The name in a Host header, without port, brackets or final dot. */
function hostName(host: string): string {
  return host
    .toLowerCase()
    .replace(/:\d*$/, "")
    .replace(/^\[|\]$|\.$/g, "");
}

/** A proxy or a container's bridge also connects from loopback, but shows in the headers. */
export function isLocal({ socket, headers }: IncomingMessage): boolean {
  if (headers.forwarded || headers["x-forwarded-for"] || headers["x-real-ip"]) return false;
  return isLoopback(socket.remoteAddress ?? "") && isLoopback(hostName(headers.host ?? ""));
}

function tokenOf({ headers, url = "" }: IncomingMessage): string | undefined {
  const bearer = headers.authorization && /^Bearer +(\S+)/i.exec(headers.authorization)?.[1];
  if (bearer) return bearer;
  const inQuery = /[?&]token=([^&]*)/.exec(url)?.[1];
  try {
    // Not as a form field: the `+` of a pasted base64 token is no space.
    return inQuery && decodeURIComponent(inQuery);
  } catch {
    return inQuery;
  }
}

function same(given: Buffer, expected: Buffer): boolean {
  const fits = given.length === expected.length;
  return timingSafeEqual(fits ? given : expected, expected) && fits;
}

function checkOptions({ host = "127.0.0.1", agentToken, operatorToken, noAuth }: ServerOptions): void {
  if (!operatorToken) throw new Error("The operator token is empty");
  if (agentToken === operatorToken) {
    throw new Error(
      "CS_AUTH_TOKEN and CS_OPERATOR_TOKEN are the same, so an agent could approve its own calls",
    );
  }
  if (isLoopback(host)) return;
  if (noAuth) throw new Error(`--no-auth works on loopback only, and other machines can reach ${host}`);
  if (!agentToken) throw new Error(`Other machines can reach ${host}, so CS_AUTH_TOKEN must be set`);
}

export function createAccess(options: ServerOptions): Access {
  checkOptions(options);
  const operator = Buffer.from(options.operatorToken);
  const agent = options.agentToken ? Buffer.from(options.agentToken) : undefined;
  const allowed = new Set(options.allowedHosts?.map(hostName));
  // A gateway open to a network has names that it cannot know, and a token on all that matters.
  const anyHost = allowed.size === 0 && !isLoopback(options.host ?? "127.0.0.1");
  let lastGoodHost: string | undefined;

  const roles = new WeakMap<IncomingMessage, "member" | "operator">();

  const holder: Access["holder"] = (request) => {
    const token = tokenOf(request);
    if (!token) return undefined;
    const given = Buffer.from(token);
    if (agent && same(given, agent)) return "agent";
    return same(given, operator) || roles.get(request) === "operator" ? "operator" : undefined;
  };

  return {
    holder,
    async identify(request, team) {
      const token = tokenOf(request);
      // A stream asks again, since the token may have been revoked.
      roles.delete(request);
      const person = token && !holder(request) ? await team.identify(token) : undefined;
      if (person) roles.set(request, person.role);
      return person?.name;
    },
    permits(request, need) {
      if (need === "member") return roles.get(request) === "member";
      if (need === "open" || options.noAuth || (need === "ask" && !agent)) return true;
      const held = holder(request);
      return need === "operate" ? held === "operator" : held !== undefined;
    },
    hostProblem({ headers: { host = "" } }) {
      if (anyHost || host === lastGoodHost) return undefined;
      const name = hostName(host);
      // Only a name can be pointed at this machine by a web page, so any address is safe.
      if (name !== "localhost" && !isIP(name) && !allowed.has(name)) {
        return `the host name "${name.slice(0, 100)}" is not in CS_ALLOWED_HOSTS`;
      }
      lastGoodHost = host;
      return undefined;
    },
    originProblem({ headers: { origin, host = "" } }) {
      if (origin === undefined) return undefined;
      const from = /^https?:\/\/(.+)$/i.exec(origin)?.[1]?.toLowerCase() ?? "";
      const proxied = allowed.has(hostName(from)) && !isLoopback(hostName(from));
      return from === host.toLowerCase() || proxied ? undefined : "requests from other web pages are refused";
    },
  };
}
