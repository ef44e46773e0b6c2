import { setTimeout } from "node:timers/promises";
import type { Answer, ApprovalView } from "@clawsentry/supervisor";
import { renderApproval } from "../operator/approval.js";
import type { OperatorClient } from "../operator/client.js";
import { type Look, PLAIN } from "../terminal/text.js";
import type { Keyboard } from "./keyboard.js";

const keysFor = ({ always }: ApprovalView) =>
  `[A]llow once  [W]hole session  ${always ? "always, in this [P]roject  " : ""}[D]eny  deny with a [M]essage  [R]ewrite  [S]kip`;

const MAX_HELD_LINES = 2000;
/** After a prompt is withdrawn, a key already on its way must not answer the next one. */
const DEAF_MS = 700;
/** A key that another follows this soon is part of a word, and allows nothing. */
const ALONE_MS = 400;

interface Setting {
  look: Look;
  by: string;
  askLine: Keyboard["askLine"];
  write(text: string): void;
}

/** Puts open approvals to a person one at a time, holding the feed back so that each stays in view. */
export class Prompter {
  operator?: OperatorClient;
  readonly #dealtWith = new Set<string>();
  #current?: ApprovalView;
  #held: string[] = [];
  #answering = false;
  #deafUntil = 0;
  #keys = 0;
  #refreshing = Promise.resolve();
  #refreshQueued = false;

  constructor(private readonly setting: Setting) {}

  print(lines: string[]): void {
    this.#held.push(...lines);
    if (this.#answering || (this.#current && this.#held.length < MAX_HELD_LINES)) return;
    this.#flush();
    if (this.#current) this.#show(this.#current);
  }

  /** Brings the prompt in step with the open approvals. */
  refresh(): void {
    if (this.#refreshQueued) return;
    this.#refreshQueued = true;
    this.#refreshing = this.#refreshing.then(async () => {
      this.#refreshQueued = false;
      // The stream reports a lost gateway, and refreshes when it is back.
      const open = await this.operator?.list().catch(() => undefined);
      if (open && !this.#answering) this.#advance(open);
    });
  }

  async press(key: string): Promise<void> {
    const approval = this.#current;
    this.#keys++;
    // Words that were meant for somewhere else answer nothing, however long they go on.
    if (Date.now() < this.#deafUntil || !"awpdmrs".includes(key)) {
      this.#deafUntil = Date.now() + DEAF_MS;
      return;
    }
    if (!approval || this.#answering) return;
    const { write, look, by } = this.setting;
    this.#answering = true;
    try {
      const answer = key === "s" ? undefined : await this.#answerFor(key, approval);
      if (answer) await this.operator?.answer(approval.approval_id, { ...answer, by });
      write(look.paint("bold", answer ? "Answered." : "Skipped: it stays open until it times out."));
      this.#dealtWith.add(approval.approval_id);
      this.#current = undefined;
    } catch (error) {
      write(`${look.paint("red", (error as Error).message)}\n${keysFor(approval)}`);
    }
    this.#answering = false;
    this.refresh();
  }

  async #answerFor(key: string, { command, always }: ApprovalView): Promise<Omit<Answer, "by">> {
    if (key === "a" || key === "w") {
      const keys = this.#keys;
      await setTimeout(ALONE_MS);
      if (keys === this.#keys) return { decision: key === "a" ? "allow-once" : "allow-session" };
      this.#deafUntil = Date.now() + DEAF_MS;
      throw new Error("Typing never allows a call. Press the one key alone.");
    }
    if (key === "d") return { decision: "deny" };
    const { askLine } = this.setting;
    if (key === "p") {
      if (!always) throw new Error("This call cannot be allowed for good.");
      // It outlasts the session, so one stray key is not enough.
      if (!/^y(?:es)?$/i.test((await askLine("Always free this in this project? [y/N] "))?.trim() ?? ""))
        throw new Error("Nothing was allowed.");
      return { decision: "allow-always" };
    }
    const typed = await (key === "m"
      ? askLine("Tell the agent: ")
      : askLine("Run instead: ", PLAIN.test(command) ? command : ""));
    if (!typed) throw new Error("Nothing was typed, so nothing was sent.");
    return key === "m"
      ? { decision: "deny", reason: typed }
      : { decision: "allow-once", rewrite: { command: typed } };
  }

  #advance(open: ApprovalView[]): void {
    const shown = this.#current?.approval_id;
    if (open.some(({ approval_id }) => approval_id === shown)) return;
    if (shown) {
      this.setting.write("That approval was closed elsewhere.");
      this.#deafUntil = Date.now() + DEAF_MS;
    }
    this.#flush();
    this.#current = open.find(({ approval_id }) => !this.#dealtWith.has(approval_id));
    if (this.#current) this.#show(this.#current);
  }

  #show(approval: ApprovalView): void {
    this.setting.write(`\n${renderApproval(approval, this.setting.look)}\n${keysFor(approval)}`);
  }

  #flush(): void {
    if (this.#held.length > 0) this.setting.write(this.#held.splice(0).join("\n"));
  }
}
