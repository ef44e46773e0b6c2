import { MAX_MESSAGE_BYTES, parseMessage } from "@clawsentry/ahp/wire";

/** A read that is shorter than this has emptied the pipe. */
const CHUNK_BYTES = 64 * 1024;
const SILENCE_MS = 3000;

/**
 * Reads a hook's input: to its end, or until a short read completes one JSON object, since not every
 * client closes the pipe. Past the size limit it keeps reading and keeps nothing, so that the writer
 * does not fail before it hears the refusal.
 */
export function readHookInput(stream: NodeJS.ReadableStream): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    const giveUpAt = Date.now() + 2 * SILENCE_MS;
    const silence = setTimeout(
      () => reject(new Error("the hook's input did not arrive in time")),
      SILENCE_MS,
    );
    let length = 0;
    function finish() {
      clearTimeout(silence);
      stream.off("data", onData).pause();
      if (length > MAX_MESSAGE_BYTES) reject(new Error("the hook's input is larger than 10 MiB"));
      else resolve(Buffer.concat(chunks));
    }
    function onData(chunk: Buffer) {
      if (Date.now() < giveUpAt) silence.refresh();
      if (length <= MAX_MESSAGE_BYTES) chunks.push(chunk);
      length += chunk.length;
      if (length < CHUNK_BYTES && isComplete(Buffer.concat(chunks).toString())) finish();
    }
    stream.on("data", onData).once("end", finish).once("error", reject);
  });
}

const isComplete = (text: string) => "message" in parseMessage(text) || opensAhp(text);

/** Whether the input is a3s-code's, whose first line is a JSON-RPC request, and not a hook's. */
export function opensAhp(text: string): boolean {
  const first = text.includes('"jsonrpc"') ? parseMessage(text.split("\n", 1)[0] ?? "") : undefined;
  return first !== undefined && "message" in first && "method" in first.message;
}
