import { escapeIdentifier } from "@clawsentry/auth-context";
import type { LocalAgent, Origin } from "@clawsentry/local-agent";
import { readCommand } from "@clawsentry/local-agent";
import { type Input, Lines } from "./lines.js";
import { type Screen, terminalOutlet } from "./outlet.js";

const PREFIX = "cli:";
const INTERRUPTED = 130;

export interface Terminal extends Pick<Screen, "output" | "errors" | "look" | "by"> {
  input: Input;
  /** The last one that was used from a terminal, by default. */
  session?: string;
  /** Aborts when the process is asked to end. */
  signal: AbortSignal;
}

async function originFor(agent: LocalAgent, named?: string): Promise<Origin> {
  const given = named && PREFIX + escapeIdentifier(named.replace(/^cli:/, ""));
  const last = async () => (await agent.sessions(PREFIX))[0]?.key;
  const sessionKey = given || (await last()) || `${PREFIX}direct`;
  return {
    channel: "cli",
    chatId: sessionKey.slice(PREFIX.length),
    sessionKey,
    principal: "cli:user",
    operator: true,
  };
}

/** Answers one message, and waits for its subagents. Gives the exit status. */
export async function answerOnce(agent: LocalAgent, text: string, terminal: Terminal): Promise<number> {
  const origin = await originFor(agent, terminal.session);
  const stopping = new AbortController();
  const { signal } = stopping;
  const stop = () => stopping.abort(new Error("Stopped."));
  if (terminal.signal.aborted) stop();
  terminal.signal.addEventListener("abort", stop);
  signal.addEventListener("abort", () => agent.stop(origin.sessionKey));
  // The keyboard is left alone until there is something to ask.
  let lines: Lines | undefined;
  const question: Screen["question"] = (...asked) => {
    lines ??= new Lines(terminal.input, terminal.errors, stop);
    return lines.question(...asked);
  };
  const attended = terminal.input.isTTY && terminal.output.isTTY;
  const outlet = terminalOutlet({ ...terminal, question: attended ? question : undefined });
  const { ok } = await agent.handle({ origin, text, outlet, signal });
  await agent.settled();
  lines?.close();
  return signal.aborted ? INTERRUPTED : ok ? 0 : 1;
}

/** Chats until the input ends. Ctrl-C stops a turn, and at an empty prompt it leaves. */
export async function chat(agent: LocalAgent, terminal: Terminal): Promise<number> {
  const { input, errors, look, signal } = terminal;
  const origin = await originFor(agent, terminal.session);
  const { sessionKey } = origin;
  const lines: Lines = new Lines(
    input,
    errors,
    () => agent.stop(sessionKey) || lines.dropLine() || lines.close(),
  );
  signal.addEventListener("abort", () => lines.close());
  const outlet = terminalOutlet({
    ...terminal,
    question: input.isTTY ? (...asked) => lines.question(...asked) : undefined,
    onActivity: (writing) => lines.showPrompt(!writing),
  });
  agent.outlets.set("cli", () => outlet);
  if (input.isTTY) {
    errors.write(
      `${look.paint("dim", `${agent.model.id} in ${sessionKey}. /help lists commands; Ctrl-C stops a turn, Ctrl-D leaves.`)}\n`,
    );
    agent.keepUp({ takes: (job) => job.origin.sessionKey === sessionKey });
  }

  let failed = false;
  for (let text = await lines.next(); text !== undefined && !signal.aborted; text = await lines.next()) {
    if (/^(\/?(exit|quit)|:q)$/i.test(text.trim())) break;
    if (!text.trim()) continue;
    if (input.isTTY && readCommand(text)?.name === "new") errors.write(look.paint("dim", "Summing up…\n"));
    if (!(await agent.handle({ origin, text, outlet, signal })).ok) failed = true;
    if (input.isTTY) errors.write("\n");
  }
  lines.close();
  if (input.isTTY) errors.write("\n");
  else if (!signal.aborted) await agent.settled();
  return signal.aborted ? INTERRUPTED : failed && !input.isTTY ? 1 : 0;
}
