import type { Socket } from "node:net";

const DRAIN_LIMIT_MS = 10_000;

export interface Connection {
  socket: Socket;
  /** Requests that have arrived whole and are not yet answered. */
  working: number;
  /** It has sent a whole request. */
  proven: boolean;
}

/** A listener, as a route sees it. */
export interface Listener {
  connections: Connections;
  connectionOf(socket: Socket): Connection;
}

/**
 * Keeps a listener's connections under a limit. A new one is never turned away, since a client that
 * cannot connect runs its tool: an idle one makes room, first of all one that never finished a request.
 */
export class Connections {
  readonly #unproven = new Set<Connection>();
  readonly #proven = new Set<Connection>();
  #working = 0;
  #lastWork = performance.now();
  #onIdle?: () => void;

  constructor(private readonly limit = 4096) {}

  add(socket: Socket): Connection {
    if (this.#unproven.size + this.#proven.size >= this.limit) this.#evictOne();
    const connection = { socket, working: 0, proven: false };
    this.#unproven.add(connection);
    socket.once("close", () => this.#forget(connection));
    return connection;
  }

  begin(connection: Connection): void {
    this.#working++;
    connection.working++;
    if (connection.proven) return;
    connection.proven = true;
    if (this.#unproven.delete(connection)) this.#proven.add(connection);
  }

  end(connection: Connection): void {
    connection.working--;
    if (--this.#working > 0) return;
    this.#lastWork = performance.now();
    this.#onIdle?.();
  }

  /** How long it is since a request was last worked on. */
  idleMs(): number {
    return this.#working > 0 ? 0 : performance.now() - this.#lastWork;
  }

  /** Waits for the requests under way, within a limit, then closes every connection. */
  async drain(): Promise<void> {
    const deadline = performance.now() + DRAIN_LIMIT_MS;
    do {
      if (this.#working > 0) {
        await new Promise<void>((resolve) => {
          this.#onIdle = resolve;
          setTimeout(resolve, deadline - performance.now()).unref();
        });
      }
      // The last replies are written in the turn after their work ends, in which another request may begin.
      await new Promise(setImmediate);
    } while (this.#working > 0 && performance.now() < deadline);
    for (const { socket } of [...this.#unproven, ...this.#proven]) {
      socket.destroySoon();
      setTimeout(() => socket.destroy(), 1000).unref();
    }
  }

  #forget(connection: Connection): void {
    this.#unproven.delete(connection);
    this.#proven.delete(connection);
  }

  #evictOne(): void {
    for (const group of [this.#unproven, this.#proven]) {
      for (const connection of group) {
        if (connection.working > 0) continue;
        this.#forget(connection);
        connection.socket.destroy();
        return;
      }
    }
  }
}
