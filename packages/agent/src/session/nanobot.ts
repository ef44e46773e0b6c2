import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Message } from "@clawsentry/models";
import { parseLine } from "./record.js";

const MAX_MESSAGES = 100;
/** Which of such a file's messages belong to the present context is not recorded in a form that we know. */
const CAMPAIGN_MARKS = /context_epoch|campaign_private/;

/** The recent conversation in a NanoBot session file, which is left as it is. Tool traffic is left out. */
export function nanobotMessages(directories: readonly string[], key: string): Message[] {
  const names = [Buffer.from(key).toString("base64url"), key.replace(/[<>:"/\\|?*]/g, "_")];
  const file = directories
    .flatMap((directory) => names.map((name) => join(directory, `${name}.jsonl`)))
    .find(existsSync);
  const text = file ? new TextDecoder().decode(readFileSync(file)) : "";
  const [head = "", ...lines] = text.trim().split("\n");
  const metadata = parseLine(head);
  // Several keys share one file name.
  if (metadata?._type !== "metadata" || metadata.key !== key || CAMPAIGN_MARKS.test(text)) return [];

  const messages: Message[] = [];
  // The provider's own state has a line among the messages, and is not counted as one.
  const said = lines.map(parseLine).filter((line) => line?._type === undefined);
  for (const line of said
    .slice(Number(metadata.last_archived ?? metadata.last_consolidated ?? 0))
    .reverse()) {
    const { role, content, tool_calls } = line ?? {};
    if ((role === "user" || role === "assistant") && typeof content === "string" && content && !tool_calls) {
      if (messages.push({ role, content }) === MAX_MESSAGES) break;
    }
  }
  return messages.reverse();
}
