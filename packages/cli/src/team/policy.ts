import { statSync } from "node:fs";
import { describeMistake, readPolicyFile } from "@clawsentry/policy";
import { UsageError } from "../index.js";
import { parsePolicy } from "../policy/source.js";
import { warn } from "../terminal/process.js";

const RECHECK_MS = 1000;
/** A file that is being written is empty at first, and an empty policy has no rule. */
const EMPTY_FOR_MS = 3000;

export function checkTeamPolicy(text: string, name = "the team's policy"): void {
  const parsed = parsePolicy(text);
  const [mistake] = parsed.document ? [] : parsed.mistakes;
  if (mistake) throw new UsageError(describeMistake(name, mistake));
}

/** The text to hand out: the file's, or its last good one. Throws if there is none to begin with. */
export function handOut(file: string): () => string {
  function read(known?: string): string {
    const text = readPolicyFile(file);
    if (typeof text !== "string") throw new UsageError(describeMistake(file, text));
    if (known && text === "" && Math.abs(Date.now() - statSync(file).mtimeMs) < EMPTY_FOR_MS) return known;
    if (text !== known) checkTeamPolicy(text, file);
    return text;
  }
  let good = read();
  let readAt = performance.now();
  let problem: string | undefined;
  return () => {
    if (performance.now() - readAt < RECHECK_MS) return good;
    readAt = performance.now();
    try {
      good = read(good);
      problem = undefined;
    } catch (error) {
      const { message } = error as Error;
      if (message !== problem) warn(`Members keep the last good policy: ${message}`);
      problem = message;
    }
    return good;
  };
}
