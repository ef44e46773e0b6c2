import { clearLine, createInterface, cursorTo, type Interface, type Key } from "node:readline";
import type { Readable, Writable } from "node:stream";
import { KeyedQueue } from "@clawsentry/common/queue";

/** Asks the terminal to mark where a paste starts and ends. */
const MARK_PASTES = { on: "\x1b[?2004h", off: "\x1b[?2004l" };

export type Input = Readable & { isTTY?: boolean };

/** A person's lines. Those typed ahead wait as messages, and never answer a question that they did not see. */
export class Lines {
  private readonly editor: Interface;
  private readonly typedAhead: string[] = [];
  private readonly questions = new KeyedQueue();
  private wake?: () => void;
  private answer?: (line?: string) => void;
  private ended = false;
  private prompting = false;
  private pasting = false;
  /** The whole lines of a paste, which wait for the Enter that follows it. */
  private readonly pasted: string[] = [];

  constructor(
    private readonly input: Input,
    private readonly output: Writable & { isTTY?: boolean },
    onInterrupt: () => void,
  ) {
    const terminal = Boolean(input.isTTY);
    this.editor = createInterface({
      input,
      output: terminal ? output : undefined,
      terminal,
      prompt: "",
      historySize: 200,
    });
    this.editor.on("SIGINT", onInterrupt);
    const marksPastes = terminal && output.isTTY;
    const onKey = (_: unknown, key?: Key) => {
      if (key?.name === "paste-start" || key?.name === "paste-end") this.pasting = key.name === "paste-start";
    };
    input.on("keypress", onKey);
    if (marksPastes) output.write(MARK_PASTES.on);
    this.editor.on("line", (last) => {
      this.pasted.push(last);
      if (this.pasting) return;
      const line = this.pasted.splice(0).join("\n");
      this.prompting = false;
      if (this.answer) return this.answer(line);
      this.typedAhead.push(line);
      setImmediate(() => this.wake?.());
    });
    this.editor.on("close", () => {
      input.off("keypress", onKey);
      if (marksPastes) output.write(MARK_PASTES.off);
      this.ended = true;
      this.answer?.();
      this.wake?.();
    });
  }

  /** Undefined at the end of input. On a terminal, lines that came together were pasted, and are one message. */
  async next(): Promise<string | undefined> {
    while (this.typedAhead.length === 0 && !this.ended) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        this.showPrompt(true);
      });
    }
    this.wake = undefined;
    if (this.typedAhead.length === 0) return undefined;
    return this.typedAhead.splice(0, this.input.isTTY ? Number.POSITIVE_INFINITY : 1).join("\n");
  }

  /** Takes the prompt away for a job's or a subagent's output, and brings it back with what was typed. */
  showPrompt(shown: boolean): void {
    if (!this.input.isTTY || this.ended || this.answer) return;
    if (this.prompting && !shown) {
      clearLine(this.output, 0);
      cursorTo(this.output, 0);
    }
    this.prompting = shown && this.wake !== undefined;
    this.editor.setPrompt(this.prompting ? "> " : "");
    if (this.prompting) this.editor.prompt(true);
  }

  /** Drops what is half typed, and says whether there was any. */
  dropLine(): boolean {
    const hadPaste = this.pasted.splice(0).length > 0;
    if (this.editor.line === "") return hadPaste;
    this.editor.write("", { ctrl: true, name: "e" });
    this.editor.write("", { ctrl: true, name: "u" });
    return true;
  }

  /** `preface` comes with its own question, though several calls may be waiting at once. */
  question(preface: string, prompt: string, signal: AbortSignal): Promise<string | undefined> {
    const ask = () =>
      new Promise<string | undefined>((resolve) => {
        if (this.ended) return resolve(undefined);
        const withdraw = () => {
          this.dropLine();
          this.output.write("\n");
          done();
        };
        const done = (line?: string) => {
          signal.removeEventListener("abort", withdraw);
          this.answer = undefined;
          this.editor.setPrompt("");
          resolve(line);
        };
        signal.addEventListener("abort", withdraw);
        this.dropLine();
        this.answer = done;
        this.output.write(preface);
        this.editor.setPrompt(prompt);
        this.editor.prompt();
      });
    return this.questions.run("", ask, signal);
  }

  close(): void {
    this.editor.close();
  }
}
