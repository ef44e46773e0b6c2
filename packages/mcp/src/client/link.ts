import { setTimeout as delay } from "node:timers/promises";
import { messageOf } from "@clawsentry/common";
import type { McpServerConfig } from "../config.js";
import type { McpCounter } from "../metrics.js";
import { type Connection, connect, disconnect, listCatalog } from "./connection.js";
import { classify, outcomeOf, timedOut } from "./faults.js";
import { type Catalog, type LinkOptions, MODERN } from "./types.js";

const RETRY_DELAY_MS = 1000;
/** A server that hangs is left alone this long, so that it does not hold up every turn. */
const REST_AFTER_TIMEOUT_MS = 30_000;

interface Attempt {
  phase: McpCounter["phase"];
  /** Whether it does no harm to send the request twice. */
  replayable: boolean;
  signal?: AbortSignal;
}

/** One server: connects on demand, keeps its catalog, and retries what is safe to retry. */
export class Link {
  catalog: Catalog = { tools: [], resources: [], prompts: [] };
  /** Settles when the catalog has caught up with the changes that the server has announced. */
  refreshed: Promise<void> = Promise.resolve();
  instructions?: string;
  #protocol: McpCounter["protocol"] = "unknown";
  #current?: Promise<Connection>;
  #restUntil = 0;
  /** Requests in flight on each open connection. A replaced one stays open until it has none. */
  readonly #open = new Map<Connection, { requests: number; replaced: boolean }>();
  readonly #closing = new AbortController();

  constructor(
    readonly config: McpServerConfig,
    readonly options: LinkOptions,
  ) {}

  get idle(): boolean {
    return [...this.#open.values()].every(({ requests }) => requests === 0);
  }

  count(phase: McpCounter["phase"], outcome: McpCounter["outcome"]): void {
    const transport = this.config.type === "streamableHttp" ? "http" : this.config.type;
    this.options.meter.count({ phase, outcome, transport, protocol: this.#protocol });
  }

  async connected(): Promise<Connection> {
    if (this.#closing.signal.aborted) throw new Error("the connection was closed");
    if (Date.now() < this.#restUntil) throw timedOut("it did not answer a moment ago");
    this.#current ??= this.#connect().catch((error) => {
      this.#current = undefined;
      if (classify(error) === "timeout") this.#restUntil = Date.now() + REST_AFTER_TIMEOUT_MS;
      throw error;
    });
    return this.#current;
  }

  /** Lists the catalog again. On failure the old one stays. */
  refresh(): Promise<void> {
    this.refreshed = this.refreshed
      .then(() => this.send({ phase: "catalog", replayable: true }, (connection) => this.#list(connection)))
      .catch((error) => {
        if (!this.#closing.signal.aborted)
          this.options.onWarning?.(`${this.options.server}: cannot list tools: ${messageOf(error)}`);
      });
    return this.refreshed;
  }

  /** Runs `request`, and once more on a new connection if the fault was transient and a second try is safe. */
  async send<Result>(
    attempt: Attempt,
    request: (connection: Connection) => Promise<Result>,
  ): Promise<Result> {
    for (let retried = false; ; retried = true) {
      const connection = await this.connected();
      attempt.signal?.throwIfAborted();
      const use = this.#open.get(connection) ?? { requests: 0, replaced: true };
      const hasSession = connection.client.transport?.sessionId !== undefined;
      let pause = 0;
      use.requests++;
      try {
        return await request(connection);
      } catch (error) {
        attempt.signal?.throwIfAborted();
        const fault = classify(error, hasSession);
        if (fault === "final") throw error;
        if (fault !== "timeout") this.#replace(connection);
        if (retried || fault === "timeout" || (fault === "lost" && !attempt.replayable)) throw error;
        if (fault !== "expired") pause = RETRY_DELAY_MS;
      } finally {
        if (--use.requests === 0 && use.replaced) void connection.client.close();
      }
      this.count(attempt.phase, "retry");
      await delay(pause, undefined, { signal: attempt.signal });
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#current?.catch(() => {});
    await Promise.all([...this.#open.keys()].map(disconnect));
  }

  async #measure<Result>(phase: McpCounter["phase"], work: Promise<Result>): Promise<Result> {
    try {
      const result = await work;
      this.count(phase, "ok");
      return result;
    } catch (error) {
      this.count(phase, outcomeOf(error));
      throw error;
    }
  }

  async #list(connection: Connection): Promise<void> {
    this.catalog = await this.#measure("catalog", listCatalog(connection, this.config, this.options));
  }

  async #connect(): Promise<Connection> {
    const opening = connect(this.config, this.options, this.#closing.signal).then((opened) => {
      this.#protocol = opened.protocol;
      return opened;
    });
    const connection = await this.#measure("connect", opening);
    const { client, protocol } = connection;
    this.instructions = client.getInstructions();
    if (protocol === MODERN) this.count("discover", "ok");
    else {
      client.setNotificationHandler("notifications/tools/list_changed", () =>
        this.refresh().then(this.options.onToolsChanged),
      );
    }
    try {
      await this.#list(connection);
    } catch (error) {
      await client.close();
      throw error;
    }
    this.#open.set(connection, { requests: 0, replaced: false });
    client.onclose = () => {
      this.#replace(connection);
      this.#open.delete(connection);
    };
    return connection;
  }

  #replace(connection: Connection): void {
    const use = this.#open.get(connection);
    if (!use || use.replaced) return;
    use.replaced = true;
    this.#current = undefined;
  }
}
