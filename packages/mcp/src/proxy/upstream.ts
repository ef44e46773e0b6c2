import type { Readable } from "node:stream";
import type { Line } from "./lines.js";

/** The guarded server, as lines to and from it. */
export interface Upstream {
  send(line: string): void;
  /** What to stop reading while the client is slow. */
  source?: Readable;
  /** No more lines will come. Open requests may still be answered. */
  endInput(): void;
  terminate(): Promise<void>;
  /** Resolves after its last line, to the proxy's exit status and the words for it. */
  ended: Promise<{ status: number; cause: string }>;
}

export type Receive = (line: Line) => void;
