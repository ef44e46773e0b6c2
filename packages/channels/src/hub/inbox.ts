import { escapeIdentifier } from "@clawsentry/auth-context";
import { Recent } from "@clawsentry/common";
import { messageWithCause } from "../common/errors.js";
import { type Access, ownersOf } from "../config.js";
import type { Incoming } from "../contract.js";
import type { Outbox } from "./outbox.js";
import type { Pairing } from "./pairing.js";
import type { HubOptions, Interceptor, Message } from "./types.js";

const REMEMBERED_MESSAGES = 10_000;
const REMEMBERED_STRANGERS = 1000;

export interface InboxOptions {
  name: string;
  access: Access;
  outbox: Outbox;
  pairing: Pairing;
  interceptors: ReadonlySet<Interceptor>;
  onMessage: HubOptions["onMessage"];
  conceal(text: string): string;
  warn(message: string): void;
}

/** Decides who is heard on one channel, and hands each message over once, before the adapter moves on. */
export class Inbox {
  closed = false;
  private readonly seen = new Recent<true>(REMEMBERED_MESSAGES);
  private readonly strangers = new Recent<true>(REMEMBERED_STRANGERS);
  private readonly writing = new Set<Promise<unknown>>();

  constructor(private readonly options: InboxOptions) {}

  receive(incoming: Incoming): void {
    const key = JSON.stringify([incoming.chat, incoming.id]);
    if (this.closed || !incoming.sender.id || this.seen.has(key)) return;
    this.seen.set(key, true);
    this.background(this.admit(this.identify(incoming)));
  }

  /** Resolves once no state is being written. Turns may still be running. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.allSettled(this.writing);
  }

  admits(sender: string): boolean {
    const { name, access, pairing } = this.options;
    if (ownersOf(access).includes(sender) || access.allowFrom.some((id) => id === sender || id === "*"))
      return true;
    return access.pairing && pairing.has({ channel: name, sender });
  }

  private background(work: Promise<unknown>): void {
    work.catch(
      (error) => this.closed || this.options.warn(`a message was not handled: ${messageWithCause(error)}`),
    );
  }

  private identify(incoming: Incoming): Message {
    const { name, access, outbox, conceal } = this.options;
    const { chat, thread, sender } = incoming;
    const mention = incoming.group ? sender : undefined;
    return {
      ...incoming,
      attachments: incoming.attachments.map((attachment) => ({
        ...attachment,
        read: () =>
          attachment.read().catch((error) => Promise.reject(new Error(conceal(messageWithCause(error))))),
      })),
      channel: name,
      principal: `${name}:user:${escapeIdentifier(sender.id)}`,
      // An escaped id has no slash, so no chat can be taken for another's thread.
      sessionKey: `${name}:${escapeIdentifier(chat)}${thread ? `/${escapeIdentifier(thread)}` : ""}`,
      operator: access.operators.includes(sender.id),
      async reply(content) {
        await outbox.send(
          { chat, thread },
          { mention, ...(typeof content === "string" ? { text: content } : content) },
        );
      },
      stream: () => outbox.stream({ chat, thread }, mention),
    };
  }

  private write<Result>(work: Promise<Result>): Promise<Result> {
    this.writing.add(work);
    return work.finally(() => this.writing.delete(work));
  }

  /** Awaits nothing on the way to `onMessage`. */
  private async admit(received: Message): Promise<void> {
    const { name, access, pairing, interceptors, onMessage } = this.options;
    const { id } = received.sender;
    const allowed = this.admits(id);
    const addressed = !received.group || received.mentioned || access.groupPolicy === "open";

    let kept: Message | undefined = received;
    for (const intercept of interceptors) kept &&= intercept(kept, allowed && addressed);
    const message = kept;
    if (!message || !addressed || message.pressed) return;
    if (!allowed) return this.turnAway(message);

    const [command, ...words] = message.text.trim().split(/\s+/, 8);
    if (command?.toLowerCase() === "/pairing") {
      const refusal = "Only an owner can manage pairing, in a direct chat.";
      this.background(
        message.reply(
          ownersOf(access).includes(id) && !message.group
            ? await this.write(pairing.command(words, name))
            : refusal,
        ),
      );
    } else if (onMessage && (command || message.attachments.length > 0)) {
      this.options.outbox.heard(message, message.id);
      await onMessage(message);
    }
  }

  private async turnAway(message: Message): Promise<void> {
    const { name, access, pairing, onMessage, warn } = this.options;
    const { id } = message.sender;
    if (!this.strangers.has(id)) {
      this.strangers.set(id, true);
      warn(
        `ignored sender ${JSON.stringify(id)} in chat ${JSON.stringify(message.chat)}, who is not in allowFrom or operators`,
      );
    }
    if (message.group || !access.pairing || !onMessage) return;
    const code = await this.write(pairing.request({ channel: name, sender: id }));
    if (!code) return;
    const text = `You are not allowed here yet. Give the owner this pairing code within 10 minutes: ${code}`;
    this.background(message.reply(text));
  }
}
