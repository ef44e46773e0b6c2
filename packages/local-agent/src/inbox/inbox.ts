import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { messageOf } from "@clawsentry/common";
import { KeyedQueue } from "@clawsentry/common/queue";
import type { LocalAgent } from "../local-agent.js";
import type { Origin, Outlet, Said } from "../types.js";
import { STOPPED } from "../work.js";
import { keyOf, type Pending, PendingFolder } from "./pending.js";
import { Resender } from "./resender.js";

const MAX_WAITING = 1000;
const MAX_CRASHES = 3;
const RESEND_TICK_MS = 1000;
const FILES_LOST = "[Files were attached, but a restart came before they were fetched. Ask for them again.]";
const BACK_LATER = "The agent is stopping. It will go on with your message when it is back.";

export interface Chats {
  outletFor(origin: Origin): Outlet;
  admits(origin: Origin): Promise<boolean>;
  isConnected(channel: string): boolean;
}

export interface Arrival {
  /** The channel's id for the message. */
  id: string;
  origin: Origin;
  text: string;
  outlet: Outlet;
  /** Gives the message with its files, if it has any. */
  fetch?(): Promise<Said>;
}

/** Keeps each message on disk from its arrival until its sender has an answer, whatever happens to the process. */
export class Inbox {
  private readonly folder: PendingFolder;
  private readonly resender: Resender;
  /** By session: the keys of the messages that this process is answering. */
  private readonly waiting = new Map<string, Set<string>>();
  private readonly downloads = new KeyedQueue();
  private lastReceivedAt = 0;

  constructor(
    private readonly agent: LocalAgent,
    private readonly chats: Chats,
  ) {
    const { onWarning, setup } = agent;
    this.folder = new PendingFolder(join(setup.privateDir, "inbox"), onWarning);
    const send = async ({ origin, reply = "" }: Pending) =>
      (await chats.admits(origin)) && chats.outletFor(origin).reply(reply);
    this.resender = new Resender({ folder: this.folder, isConnected: chats.isConnected, send, onWarning });
  }

  /** Takes up what the last process left. Call it before any new message can arrive. */
  resume(): void {
    for (const pending of this.folder.list()) {
      const { origin, text } = pending;
      this.lastReceivedAt = pending.receivedAt;
      if (!this.agent.outlets.has(origin.channel)) continue;
      if (pending.awaitsFiles) Object.assign(pending, { text: `${text}\n${FILES_LOST}`, awaitsFiles: false });
      if (pending.crashes >= MAX_CRASHES) {
        pending.reply ??= `The agent stopped ${MAX_CRASHES} times while it worked on your message, and has given up: ${text.slice(0, 200)}`;
      }
      if (pending.reply === undefined) this.answer(pending, origin, this.chats.outletFor(origin));
      else this.resender.add(pending);
    }
    const timer = setInterval(() => this.resender.flush(), RESEND_TICK_MS).unref();
    this.agent.closing.addEventListener("abort", () => clearInterval(timer));
  }

  /** Stores the message before it returns, since the channel then moves its cursor on. */
  accept({ id, origin, text, outlet, fetch }: Arrival): void {
    const key = keyOf(origin.sessionKey, id, text);
    if (this.waiting.get(origin.sessionKey)?.has(key) || this.resender.has(key)) return;
    this.resender.flush(origin.sessionKey);
    this.lastReceivedAt = Math.max(Date.now(), this.lastReceivedAt + 1);
    const pending: Pending = {
      ...{ version: 1, key, turn: randomUUID(), receivedAt: this.lastReceivedAt, crashes: 0, failedSends: 0 },
      ...{ origin, text, awaitsFiles: fetch !== undefined },
    };
    this.folder.save(pending);
    this.answer(pending, origin, outlet, fetch);
  }

  isFull(sessionKey: string): boolean {
    return (this.waiting.get(sessionKey)?.size ?? 0) >= MAX_WAITING;
  }

  private answer(pending: Pending, origin: Origin, outlet: Outlet, fetch?: Arrival["fetch"]): void {
    const { agent, folder, waiting } = this;
    const { sessionKey } = origin;
    const keys = waiting.get(sessionKey) ?? new Set();
    waiting.set(sessionKey, keys.add(pending.key));
    let stage: "waiting" | "running" | "refused" | "answered" = "waiting";
    let over = false;

    // Files are fetched at once, while their addresses are good, and one message's at a time.
    const fetched =
      fetch &&
      this.downloads.run(sessionKey, async () => {
        if (over) return;
        Object.assign(pending, await fetch(), { awaitsFiles: false });
        if (!over) folder.save(pending);
      });
    fetched?.catch(() => {});

    const begin = async (): Promise<Said> => {
      await fetched;
      if (over) throw new Error(STOPPED);
      stage = (await this.chats.admits(origin)) ? "running" : "refused";
      if (stage === "refused") throw new Error("Its sender is no longer allowed here.");
      folder.save({ ...pending, crashes: pending.crashes + 1 });
      return { text: pending.text, images: pending.images };
    };

    const deliver = async (reply: string, send: (text: string) => unknown) => {
      stage = "answered";
      folder.save(Object.assign(pending, { reply, images: undefined }));
      await send(reply);
      pending.reply = undefined;
      folder.remove(pending);
    };

    const fail = async (problem: string) => {
      if (pending.reply !== undefined) return agent.onWarning(`A reply waits to be sent again: ${problem}`);
      if (agent.closing.aborted) {
        if (stage !== "running") return;
        folder.save(pending);
        return outlet.fail(BACK_LATER);
      }
      if (stage === "refused" || (stage === "waiting" && problem === STOPPED)) return;
      return deliver(problem, outlet.fail);
    };

    const settle = (ok: boolean) => {
      keys.delete(pending.key);
      if (keys.size === 0) waiting.delete(sessionKey);
      if (pending.reply !== undefined) this.resender.add(pending);
      else if (!ok && agent.closing.aborted) return;
      else folder.remove(pending);
      over = true;
    };

    const reply = (text: string) => deliver(text, outlet.reply);
    agent
      .handle({ id: pending.turn, origin, text: pending.text, begin, outlet: { ...outlet, reply, fail } })
      .catch((error) => {
        if (!agent.closing.aborted) agent.onWarning(`A reply waits to be sent again: ${messageOf(error)}`);
        return { ok: false };
      })
      .then(({ ok }) => settle(ok))
      .catch((error) => agent.onWarning(messageOf(error)));
  }
}
