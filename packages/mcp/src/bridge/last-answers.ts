import { PassThrough, type Readable, type Writable } from "node:stream";
import type { JSONRPCMessage } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { MAX_MESSAGE_BYTES } from "../json.js";

/** A script may close its end as soon as it has written its requests. The SDK's transport would answer none of them. */
export class AnsweringTransport extends StdioServerTransport {
  readonly #open = new Set<unknown>();
  readonly #input: PassThrough;
  #hasEnded = false;

  constructor(client: Readable, output: Writable) {
    const input = new PassThrough();
    super(input, output, { maxBufferSize: MAX_MESSAGE_BYTES });
    this.#input = input;
    client.pipe(input, { end: false });
    client.once("close", () => this.#noteEnd()).once("end", () => this.#noteEnd());
  }

  override start(): Promise<void> {
    const { onmessage } = this;
    this.onmessage = (message) => {
      // A subscription is answered only when it ends.
      if ("method" in message && "id" in message && message.method !== "subscriptions/listen")
        this.#open.add(message.id);
      if ("method" in message && message.method === "notifications/cancelled")
        this.#open.delete(message.params?.requestId);
      onmessage?.(message);
    };
    return super.start();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if (!("method" in message)) this.#open.delete(message.id);
    this.#endIfDone();
  }

  #noteEnd(): void {
    this.#hasEnded = true;
    this.#endIfDone();
  }

  #endIfDone(): void {
    if (!this.#hasEnded || this.#open.size > 0) return;
    if (this.#input.readableLength + this.#input.writableLength > 0) setImmediate(() => this.#endIfDone());
    else this.#input.end();
  }
}
