import { type Effect, isServiceTool, namesThisMachine, splitWords, type ToolCall } from "@clawsentry/effects";
import { redact } from "@clawsentry/effects/secrets";
import { addressesIn } from "./addresses.js";
import type { SourceKind } from "./result.js";

/** Files that are letters and data from other people, wherever they lie. */
const DOCUMENT =
  /\.(?:txt|md|pdf|eml|msg|mbox|html?|docx?|rtf|odt|xlsx?|csv|tsv|ics|vcf|xml)$|(?<!lock|package|config)\.(?:json|ya?ml)$|\/(?:inbox|mail|downloads|media)\//i;
/** Programs that print what other people wrote. */
const READS_OTHERS = /^(?:gh|glab|jira|himalaya|notmuch|mutt|mail|gog|lynx|w3m)$/;
const READS_DOCUMENT =
  /\b(?:file|document|doc|page|webpage|website|url|fetch|attachment|note|pdf|snapshot)\b/;
const DIRECTORY =
  /\b(?:contacts?|directory|people|users?|members?|profile|payees?|beneficiar\w+|customers?|addresses|accounts?)\b/;
const HOLDS_MESSAGES = /\b(?:messages?|inbox|mails?|emails|posts?|reviews?|notes?|comments?|transactions?)\b/;
const MAX_SUBJECT_LENGTH = 60;

function isOutside(effect: Effect): boolean {
  if (effect.kind === "fetch") return !namesThisMachine(effect.host);
  if (effect.kind === "send") return effect.host === "search-engine";
  if (effect.kind === "exec") return READS_OTHERS.test(effect.target);
  return effect.kind === "read" && (effect.path.zone === "scratch" || DOCUMENT.test(effect.path.path));
}

/** What kind of outside content a call returns, unless it is the project's own code or a local program's output. */
export function sourceKindOf({ tool, input }: ToolCall, effects: readonly Effect[]): SourceKind | undefined {
  if (!isServiceTool(tool, input)) return effects.some(isOutside) ? "document" : undefined;
  const words = splitWords(tool.replace(/^mcp__.+?__/, "")).join(" ");
  if (DIRECTORY.test(words) && !HOLDS_MESSAGES.test(words)) return "directory";
  return READS_DOCUMENT.test(words) && !/\b(?:list|search|info|metadata)\b/.test(words)
    ? "document"
    : "service";
}

/** The pages that a call fetched, each followed by its host. */
export function pagesAskedFor(effects: readonly Effect[], subject: string): string[] {
  if (!effects.some(({ kind }) => kind === "fetch")) return [];
  return addressesIn(subject.slice(0, 4096).toLowerCase()).flatMap(({ kind, keys }) =>
    kind === "link" ? keys : [],
  );
}

/** Such as `the result of read_file(bill.txt)`. It is stored, so it holds no secret. */
export function nameOfResult({ tool }: ToolCall, subject: string): string {
  const line = redact(subject.slice(0, 4096)).replace(/\s+/g, " ");
  const shown = line.length > MAX_SUBJECT_LENGTH ? `${line.slice(0, MAX_SUBJECT_LENGTH)}…` : line;
  return `the result of ${tool.replace(/^mcp__.+?__/, "").slice(0, MAX_SUBJECT_LENGTH)}(${shown})`;
}
