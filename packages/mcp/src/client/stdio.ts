import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";
import {
  type JSONRPCMessage,
  ReadBuffer,
  SdkError,
  SdkErrorCode,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { getDefaultEnvironment } from "@modelcontextprotocol/client/stdio";
import type { Environment, McpServerConfig } from "../config.js";
import { MAX_MESSAGE_BYTES } from "../json.js";
import { GRACE_MS, type ServerProcess, startServerProcess } from "../server-process.js";

/** The SDK's own ends only the process that it started, which may be a shell before the server. */
export class StdioTransport implements Transport {
  onclose?: Transport["onclose"];
  onerror?: Transport["onerror"];
  onmessage?: Transport["onmessage"];
  /** The SDK knows a stdio transport by this and `pid`. */
  readonly stderr = null;
  pid: number | null = null;
  #starting?: Promise<ServerProcess>;

  constructor(
    private readonly config: McpServerConfig,
    private readonly inherited: Environment = {},
  ) {}

  async start(): Promise<void> {
    const { command = "", args, cwd, env } = this.config;
    this.#starting = startServerProcess([command, ...args], {
      cwd,
      env: { ...getDefaultEnvironment(), ...this.inherited, ...env },
    });
    const { pid, stdout, exited } = await this.#starting;
    this.pid = pid;
    const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_BYTES });
    stdout.on("data", (chunk: Buffer) => this.#read(buffer, chunk));
    void Promise.all([exited, once(stdout, "close")]).finally(() => this.onclose?.());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    const server = await this.#starting;
    if (!server?.stdin.writable) throw new SdkError(SdkErrorCode.NotConnected, "Not connected");
    server.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    const server = await this.#starting?.catch(() => undefined);
    if (!server) return;
    server.stdin.end();
    await Promise.race([server.exited, delay(GRACE_MS, undefined, { ref: false })]);
    await server.terminate();
    server.stdout.destroy();
  }

  #read(buffer: ReadBuffer, chunk: Buffer): void {
    try {
      buffer.append(chunk);
    } catch (error) {
      this.onerror?.(error as Error);
      return void this.close();
    }
    for (;;) {
      try {
        const message = buffer.readMessage();
        if (message === null) return;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(error as Error);
      }
    }
  }
}
