import type { Writable } from "node:stream";
import type { TurnEvent } from "@clawsentry/agent";
import type { Outlet } from "@clawsentry/local-agent";
import type { Answer } from "@clawsentry/supervisor";
import { renderApproval } from "../../operator/index.js";
import { type Look, shorten, visible } from "../../terminal/index.js";

const CHOICES = "[a]llow once, [w]hole session, [d]eny (you may add a reason), or Enter to leave it open: ";

export interface Screen {
  /** Replies go here, and nothing else does. */
  output: Writable & { isTTY?: boolean };
  /** Tool calls, questions and problems. */
  errors: Writable;
  look: Look;
  /** Who the audit says answered. */
  by: string;
  /** Reads a line that is typed after the question. Absent when nobody is there. */
  question?(preface: string, prompt: string, signal: AbortSignal): Promise<string | undefined>;
  /** Called before anything is written, and at the end of a turn. */
  onActivity?(writing: boolean): void;
}

/** Keeps lines, tabs and emoji whole, and names whatever could move the cursor or reorder the text. */
const harmless = (text: string) =>
  text.replaceAll("\r", "").replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, (char) => visible(char));

function answerIn(typed: string): Omit<Answer, "by"> | undefined {
  const [, word = "", reason] = /^(\w*)[\s,:]*(.*)$/.exec(typed.trim()) ?? [];
  if (/^(d|deny|n|no)$/i.test(word)) return { decision: "deny", reason: reason || undefined };
  if (/^(a|allow|y|yes)$/i.test(word) && !reason) return { decision: "allow-once" };
  return /^(w|whole)$/i.test(word) && !reason ? { decision: "allow-session" } : undefined;
}

function lineFor(event: TurnEvent, width: number): string | undefined {
  if (event.type === "context_switch") return `Now in campaign ${visible(event.binding.campaign_id)}.`;
  if (event.type === "tool_start") {
    const [first = ""] = Object.values(event.input).filter((value) => typeof value === "string");
    return shorten(`→ ${visible(event.name)} ${visible(first.slice(0, width))}`, width);
  }
  if (event.type !== "tool_end" || !event.call.output.isError) return undefined;
  return `  ${shorten(visible(event.call.output.content.trim().split("\n").at(-1) ?? ""), 600)}`;
}

/** On a terminal the reply streams. Into a pipe goes only each finished reply. */
export function terminalOutlet({ output, errors, look, by, question, onActivity }: Screen): Outlet {
  let midLine = false;
  const endLine = () => {
    onActivity?.(true);
    if (midLine) output.write("\n");
    midLine = false;
  };
  const note = (text: string) => {
    endLine();
    errors.write(`${text}\n`);
  };
  const stream = (delta: string) => {
    onActivity?.(true);
    output.write(harmless(midLine ? delta : delta.replace(/^\n+/, "")));
    midLine = true;
  };
  const print = (text: string) => {
    endLine();
    if (text) output.write(`${harmless(text)}\n`);
    onActivity?.(false);
  };
  const ask: Outlet["ask"] = async (approval, signal) => {
    endLine();
    for (;;) {
      const typed = await question?.(`\n${renderApproval(approval, look)}\n`, CHOICES, signal);
      if (!typed?.trim()) return undefined;
      const answer = answerIn(typed);
      if (answer) return { ...answer, by };
    }
  };
  return {
    stream: output.isTTY ? stream : undefined,
    event(event) {
      const line = lineFor(event, look.width);
      if (line) note(look.paint("dim", line));
    },
    reply: (text) => print(output.isTTY ? "" : text),
    send: (text, attachments = []) =>
      print(
        [text, ...attachments.map(({ path, caption }) => `[${caption ?? "File"}: ${path}]`)]
          .filter(Boolean)
          .join("\n"),
      ),
    fail(problem) {
      note(look.paint("red", harmless(problem)));
      onActivity?.(false);
    },
    ask: question && ask,
  };
}
