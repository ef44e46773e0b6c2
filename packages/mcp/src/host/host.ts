import { messageOf } from "@clawsentry/common";
import type { Link } from "../client/link.js";
import { type McpServerConfig, parseMcpServer } from "../config.js";
import { createMeter } from "../metrics.js";
import { addressPolicy } from "../safe-fetch/addresses.js";
import type { SafeFetch } from "../safe-fetch/index.js";
import type { Authority } from "./authority.js";
import { createTurn } from "./turn.js";
import type { McpHost, McpHostOptions, ServerStatus } from "./types.js";

/** Each may be a process, so past this many the idle ones that were used longest ago are closed. */
const MAX_SESSION_LINKS = 64;
const MAX_SESSIONS = 10_000;

interface Session {
  links: Map<string, Link>;
  epochs: Map<string, number>;
}

type Server = [key: string, config: McpServerConfig];

function servesSystem({ systemIds }: McpServerConfig, authority: Authority): boolean {
  return (
    authority.kind === "local" || systemIds.length === 0 || systemIds.includes(authority.trusted.system_id)
  );
}

async function statusOf(link: Link): Promise<ServerStatus> {
  const { server } = link.options;
  try {
    const { protocol } = await link.connected();
    await link.refreshed;
    return { server, ok: true, protocol, tools: link.catalog.tools.length };
  } catch (error) {
    return { server, ok: false, reason: messageOf(error) };
  }
}

/** The MCP servers of one agent. Bad settings throw here; nothing is started or loaded until it is needed. */
export function createMcpHost(options: McpHostOptions): McpHost {
  const { ssrfWhitelist: allow = [], mediaDirectory, env, elicit, signIn, onWarning } = options;
  const servers = Object.keys(options.servers)
    .sort()
    .map((key): Server => [key, parseMcpServer(options.servers[key], `mcpServers.${key}`)]);
  addressPolicy(allow);
  const meter = createMeter();
  const sharedLinks = new Map<string, Link>();
  /** In order of last use. */
  const sessions = new Map<string, Session>();
  let network: Promise<SafeFetch> | undefined;
  let closed = false;

  async function loadFetch() {
    network ??= import("../safe-fetch/index.js").then(({ createSafeFetch }) => createSafeFetch({ allow }));
    return (await network).fetch;
  }

  async function linkIn(links: Map<string, Link>, [server, config]: Server): Promise<Link> {
    const sdk = await import("../client/index.js");
    if (closed) throw new Error("The MCP host is closed.");
    const listsExtras = config.exposeResourcesAndPrompts && config.enabledTools.includes("*");
    const link =
      links.get(server) ??
      new sdk.Link(config, { server, meter, loadFetch, env, listsExtras, elicit, signIn, onWarning });
    links.set(server, link);
    return link;
  }

  async function closeSession(key: string): Promise<void> {
    const links = sessions.get(key)?.links.values() ?? [];
    sessions.delete(key);
    await Promise.all([...links].map((link) => link.close()));
  }

  const scoped = servers.filter(([, config]) => config.sessionScoped).length;
  const sessionLimit = scoped > 0 ? Math.ceil(MAX_SESSION_LINKS / scoped) : MAX_SESSIONS;

  function touchSession(key: string): Session {
    const session = sessions.get(key) ?? { links: new Map(), epochs: new Map() };
    sessions.delete(key);
    for (const [oldKey, { links }] of sessions) {
      if (sessions.size < sessionLimit) break;
      if ([...links.values()].every((link) => link.idle)) void closeSession(oldKey);
    }
    sessions.set(key, session);
    return session;
  }

  return {
    async openTurn(authority) {
      const session = touchSession(authority.sessionKey);
      const chosen = await Promise.all(
        servers
          .filter(([, config]) => servesSystem(config, authority))
          .map((server) => linkIn(server[1].sessionScoped ? session.links : sharedLinks, server)),
      );
      const cached = chosen.map((link) => link.catalog);
      const statuses = await Promise.all(chosen.map(statusOf));
      const links = chosen.filter((_, index) => statuses[index]?.ok);
      const unavailable = statuses.flatMap((status) =>
        status.ok ? [] : [{ server: status.server, reason: status.reason }],
      );

      // An operation that the supervisor knows and we do not is the sign that a catalog has changed.
      const isKnown = (name: string) =>
        links.some(({ catalog }) => catalog.tools.some((tool) => tool.name === name));
      if (authority.kind === "hosted" && !authority.trusted.allowed_operations.every(isKnown)) {
        await Promise.all(
          links.filter((link) => cached.includes(link.catalog)).map((link) => link.refresh()),
        );
      }
      return createTurn(authority, { links, unavailable, epochs: session.epochs, mediaDirectory });
    },
    connect() {
      const shared = servers.filter(([, config]) => !config.sessionScoped);
      return Promise.all(shared.map(async (server) => statusOf(await linkIn(sharedLinks, server))));
    },
    closeSession,
    metrics: meter.report,
    async close() {
      closed = true;
      await Promise.all([
        ...[...sharedLinks.values()].map((link) => link.close()),
        ...[...sessions.keys()].map(closeSession),
      ]);
      await (await network)?.close();
    },
  };
}
