import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import { KeyedQueue } from "@clawsentry/common/queue";

const LIMITS = { seconds: 30, mebibytes: 768, pages: 2000, chars: 5_000_000 };
const WATCH_EVERY_MS = 50;

const LIBRARIES = { pdf: "unpdf", docx: "mammoth" };
export type DocumentKind = keyof typeof LIBRARIES;

/** It is text, so that it needs no file of its own in a bundle. */
const READER = `
const { parentPort, workerData: { kind, library, bytes, pages, chars } } = require("node:worker_threads");
const readers = {
  async pdf({ getDocumentProxy }) {
    const pdf = await getDocumentProxy(bytes, { isEvalSupported: false, verbosity: 0 });
    let text = "";
    let page = 0;
    while (page < Math.min(pdf.numPages, pages) && text.length <= chars) {
      const { items } = await (await pdf.getPage(++page)).getTextContent();
      const words = items.map(({ str = "", hasEOL }) => (hasEOL ? str + "\\n" : str)).join("").trim();
      if (words) text += "[Page " + page + "]\\n" + words + "\\n";
    }
    return { text, cut: page < pdf.numPages };
  },
  docx: async ({ extractRawText }) => ({ text: (await extractRawText({ buffer: Buffer.from(bytes) })).value }),
};
readers[kind](require(library)).then(
  ({ text, cut }) => parentPort.postMessage({ text: text.slice(0, chars), cut: cut || text.length > chars }),
  (error) => parentPort.postMessage({ problem: error.name === "PasswordException" ? "it needs a password" : error.message }),
);`;

/** By content, since a chat may give a file no name. */
export function documentKind(bytes: Buffer): DocumentKind | undefined {
  const start = bytes.toString("latin1", 0, 8);
  if (start.startsWith("%PDF-")) return "pdf";
  return start.startsWith("PK\x03\x04") && bytes.includes("word/document") ? "docx" : undefined;
}

function onThread(kind: DocumentKind, bytes: Buffer, signal: AbortSignal, limits: typeof LIMITS) {
  const library = createRequire(import.meta.url).resolve(LIBRARIES[kind]);
  const [before, startedAt] = [process.memoryUsage.rss(), Date.now()];
  const worker = new Worker(READER, {
    eval: true,
    env: {},
    execArgv: [],
    stdout: true,
    stderr: true,
    workerData: { kind, library, bytes, ...limits },
  });
  let watch: NodeJS.Timeout | undefined;
  return new Promise<{ text?: string; cut?: boolean; problem?: string }>((resolve, reject) => {
    worker.on("message", resolve).on("error", ({ message }: Error) => resolve({ problem: message }));
    worker.on("exit", () => resolve({ problem: "it is damaged" }));
    // A thread's own limits do not count buffers, which is what a small file can unpack into.
    watch = setInterval(() => {
      if (signal.aborted) reject(signal.reason);
      if (Date.now() - startedAt > limits.seconds * 1000)
        resolve({ problem: `it takes over ${limits.seconds} seconds` });
      if (process.memoryUsage.rss() - before > limits.mebibytes * 2 ** 20)
        resolve({ problem: `it takes over ${limits.mebibytes} MiB of memory` });
    }, WATCH_EVERY_MS);
  }).finally(() => {
    clearInterval(watch);
    return worker.terminate();
  });
}

const readings = new KeyedQueue();

/** Anyone may have made the file, so it is read alone, on a thread that is ended at a limit of time or memory. */
export async function documentText(
  kind: DocumentKind,
  bytes: Buffer,
  signal: AbortSignal,
  limits: Partial<typeof LIMITS> = {},
): Promise<string> {
  const read = () => onThread(kind, bytes, signal, { ...LIMITS, ...limits });
  const { text, cut, problem } = await readings.run("", read, signal);
  if (text === undefined) throw new Error(`the document cannot be read: ${problem}`);
  const whole = text.replace(/\n{3,}/g, "\n\n").trim() || "(The document has no text. It may be a scan.)";
  return cut ? `${whole}\n(The rest is past the limit for a document.)` : whole;
}
