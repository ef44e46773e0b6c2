import { type Fields, homeFor, readMessages } from "@clawsentry/ahp/wire";
import type { Engine, ToolCall } from "@clawsentry/engine";

/** Where a line that says no better is judged. */
export interface Place {
  cwd: string;
  home: string;
  env?: ToolCall["env"];
}

function callOf(line: Fields, place: Place): ToolCall | string {
  const { tool, input, cwd, home, session } = line;
  if (typeof tool !== "string" || tool.trim() === "") return "`tool` must be a string";
  if (input === undefined) return "`input` is missing";
  if (cwd != null && typeof cwd !== "string") return "`cwd` must be a string";
  if (home != null && typeof home !== "string") return "`home` must be a string";
  if (session != null && typeof session === "object") return "`session` must be a string";
  return {
    tool,
    input,
    cwd: cwd || place.cwd,
    home: home || homeFor(cwd || place.cwd, place.home),
    // A line that names a home was recorded in another environment.
    env: home ? undefined : place.env,
    sessionId: session == null || session === "" ? undefined : String(session),
  };
}

/** One line of JSON for each line that is not blank, in order. A line that cannot be read is a block. */
export async function* checkLines(
  text: AsyncIterable<string>,
  engine: Engine,
  place: Place,
): AsyncGenerator<string> {
  for await (const read of readMessages(text)) {
    const id = ("problem" in read ? read.id : read.message.id) ?? null;
    const call = "problem" in read ? read.problem : callOf(read.message, place);
    const { verdict, risk, reason, rules } =
      typeof call === "string"
        ? {
            verdict: "block",
            risk: "high",
            reason: `This line cannot be read: ${call}`,
            rules: ["invalid-input"],
          }
        : await engine.evaluate(call);
    yield `${JSON.stringify({ id, verdict, risk, reason, rules })}\n`;
  }
}
