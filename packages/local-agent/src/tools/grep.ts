import { readdirSync, readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { setImmediate as breathe } from "node:timers/promises";
import { createContext, Script } from "node:vm";
import { attempt } from "@clawsentry/common";
import { isWithin } from "@clawsentry/common/files";
import { redact } from "@clawsentry/effects/secrets";
import * as v from "valibot";
import { count, defineTool, flag, someWords, words } from "./define.js";
import { type FileScope, MAX_FILE_BYTES } from "./files.js";

const MAX_FILES = 50_000;
const MAX_LINE_CHARS = 300;
const BATCH_FILES = 200;
const BATCH_CHARS = 2 ** 20;
const MS_PER_BATCH = 1500;
const SKIPPED = /^(\..*|node_modules|__pycache__)$/;

type Text = { file: string; text: string };

/** Links are not followed, so each path is a real one for the fence. */
function* filesUnder(folder: string, admits: (path: string) => boolean): Generator<string> {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    if (SKIPPED.test(entry.name) || !admits(path)) continue;
    if (entry.isDirectory()) yield* filesUnder(path, admits);
    else if (entry.isFile()) yield path;
  }
}

/** Small synchronous reads are many times faster than asynchronous ones, and a batch is short. */
function* batchesOf(
  files: Iterable<string>,
  wanted: (file: string) => boolean,
): Generator<Text[] | "too many"> {
  const decoder = new TextDecoder();
  let batch: Text[] = [];
  let [seen, chars] = [0, 0];
  for (const file of files) {
    if (++seen > MAX_FILES) break;
    const stats = wanted(file) ? attempt(() => statSync(file)) : undefined;
    const bytes = stats?.isFile() && stats.size <= MAX_FILE_BYTES && attempt(() => readFileSync(file));
    if (bytes && !bytes.includes(0)) batch.push({ file, text: decoder.decode(bytes) });
    chars += bytes ? bytes.length : 0;
    if (seen % BATCH_FILES > 0 && chars < BATCH_CHARS) continue;
    yield batch;
    [batch, chars] = [[], 0];
  }
  yield batch;
  if (seen > MAX_FILES) yield "too many";
}

/** A pattern may backtrack for ever, and only a script's timeout can stop it. */
function timedSearch(pattern: RegExp) {
  const [script, context] = [new Script("search()"), createContext({})];
  return (batch: readonly Text[], most: number) => {
    const matches: { file: string; number: number; line: string }[] = [];
    context.search = () => {
      for (const { file, text } of batch) {
        text.split(/\r?\n/).forEach((line, index) => {
          if (matches.length < most && pattern.test(line)) matches.push({ file, number: index + 1, line });
        });
      }
    };
    const chars = batch.reduce((sum, { text }) => sum + text.length, 0);
    try {
      script.runInContext(context, { timeout: MS_PER_BATCH + Math.round(chars / 4000) });
    } catch {
      throw new Error("the pattern takes too long; use a simpler one");
    }
    return matches;
  };
}

export const grepTool = defineTool({
  name: "grep",
  description: "Search files' lines. Hidden files, links, binary files and node_modules are left out.",
  input: {
    pattern: someWords("A JavaScript regular expression."),
    path: v.optional(words("A file or a folder; the workspace by default.")),
    glob: v.optional(words("Only files that match, such as *.md.")),
    case_insensitive: flag("Ignore letter case."),
    max_results: count(1000, "100 by default."),
  },
  parallel: true,
  async run(
    { pattern, path = ".", glob, case_insensitive, max_results = 100 },
    context,
    { fence }: FileScope,
  ) {
    const root = fence.admit(path, "read", context);
    const search = timedSearch(new RegExp(pattern, case_insensitive ? "i" : ""));
    const { default: picomatch } = await import("picomatch");
    const fits = glob && picomatch(glob, { basename: !glob.includes("/") });
    const wanted = (file: string) => !fits || file === root || fits(relative(root, file));
    const admits = (file: string) => !fence.problem(file, "read", context);
    const found: string[] = [];
    for (const batch of batchesOf(statSync(root).isDirectory() ? filesUnder(root, admits) : [root], wanted)) {
      if (batch === "too many") return [...found, `(Stopped after ${MAX_FILES} files.)`].join("\n");
      for (const { file, number, line } of search(batch, max_results + 1)) {
        if (found.length === max_results) return [...found, "(There are more matches.)"].join("\n");
        const name = isWithin(file, fence.workspace) ? relative(fence.workspace, file) : file;
        // The guard judged the folder, not each file in it.
        found.push(
          `${name}:${number}: ${redact(line.slice(0, 10 * MAX_LINE_CHARS)).slice(0, MAX_LINE_CHARS)}`,
        );
      }
      await breathe(undefined, { signal: context.signal });
    }
    return found.join("\n") || "No matches.";
  },
});
