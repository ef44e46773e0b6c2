import { Recent } from "@clawsentry/common";
import { KeyedQueue } from "@clawsentry/common/queue";
import { withinLimits } from "../common/media.js";
import type { Address, Channel, Outgoing, Sender } from "../contract.js";
import { splitText } from "../text/split.js";
import type { Link } from "./link.js";
import type { Content, ReplyStream, Sent } from "./types.js";

/** Takes the place of a streamed part that the final text no longer needs. */
const WITHDRAWN = "…";

const TYPING_EVERY_MS = 4000;
const REMEMBERED_CHATS = 10_000;

async function partsOf(text: string, channel: Channel, markdown = false): Promise<Outgoing[]> {
  if (markdown && !channel.takesMarkdown)
    return (await import("../text/markdown.js")).splitMarkdown(text, channel);
  return splitText(text, channel).map((part) => ({ text: part }));
}

/** What one channel sends, in order within each conversation. */
export class Outbox {
  private readonly queue = new KeyedQueue();
  private readonly lastHeard = new Recent<string>(REMEMBERED_CHATS);

  constructor(
    private readonly link: Link,
    /** Undefined where replies are not streamed. */
    private readonly editIntervalMs: number | undefined,
  ) {}

  send(to: Address, { text = "", markdown, mention, buttons, media = [] }: Content): Promise<Sent[]> {
    return this.inOrder(to, async () => {
      const parts = await this.link.call((channel) => partsOf(text, channel, markdown));
      const sent: Sent[] = [];
      for (const [index, part] of parts.entries()) {
        const message = {
          ...part,
          mention: index === 0 ? mention : undefined,
          buttons: index === parts.length - 1 ? buttons : undefined,
        };
        sent.push({ text: part.text, id: await this.link.call((channel) => channel.send(to, message)) });
      }
      for (const file of media)
        await this.link.call((channel) => channel.sendMedia(to, withinLimits(file, channel)));
      return sent;
    });
  }

  edit(to: Address, id: string, text: string): Promise<boolean> {
    return this.inOrder(to, () =>
      this.link.call(async (channel) => {
        if (!channel.edit || splitText(text, channel).length !== 1) return false;
        await channel.edit(to, id, { text });
        return true;
      }),
    );
  }

  /** Notes the message that the next reply there will answer. */
  heard({ chat, thread }: Address, messageId: string): void {
    this.lastHeard.set(JSON.stringify([chat, thread]), messageId);
  }

  typing(to: Address): () => void {
    const messageId = this.lastHeard.get(JSON.stringify([to.chat, to.thread]));
    let underWay: Promise<unknown> | undefined;
    // It is only a courtesy, so nothing waits for it and a failure is dropped.
    const show = async (active: boolean) => {
      if (this.link.status.state !== "connected") return;
      await this.link
        .call((channel) => channel.typing?.(to, active, messageId).catch(() => {}))
        .catch(() => {});
    };
    const renew = () => {
      underWay ??= show(true).then(() => {
        underWay = undefined;
      });
    };
    const timer = setInterval(renew, TYPING_EVERY_MS).unref();
    renew();
    return () => {
      clearInterval(timer);
      void Promise.resolve(underWay).then(() => show(false));
    };
  }

  stream(to: Address, mention?: Sender): ReplyStream {
    const shown: { id?: string; look: string; edits: number }[] = [];
    let written = "";
    let drafting = this.editIntervalMs !== undefined;
    let draft: Promise<void> | undefined;
    let timer: NodeJS.Timeout | undefined;

    const show = async (text: string, final: boolean) => {
      const channel = await this.link.call((connected) => connected);
      if (!channel.edit && !final) return;
      const parts = await partsOf(text, channel, true);
      while (final && parts.length < shown.length) parts.push({ text: WITHDRAWN });
      for (const [index, part] of parts.entries()) {
        const message = { ...part, mention: index === 0 ? mention : undefined };
        const look = JSON.stringify(part.styled ?? part.text.trim());
        const old = shown[index];
        // A draft leaves one edit for the final text.
        const spent = !final && old && old.edits + 1 >= (channel.maxEdits ?? Number.POSITIVE_INFINITY);
        if (spent || old?.look === look) continue;
        const id = old?.id;
        const edit = id && this.link.call(() => channel.edit?.(to, id, message));
        // Someone may have deleted the draft. The reply must still arrive.
        const edited =
          edit &&
          (await edit.then(
            () => true,
            (error) => (final ? false : Promise.reject(error)),
          ));
        shown[index] =
          old && edited
            ? { id, look, edits: old.edits + 1 }
            : { id: await this.link.call(() => channel.send(to, message)), look, edits: 0 };
      }
    };

    const showDraft = () => {
      const text = written;
      draft = this.inOrder(to, () => show(text, false)).then(
        () => {
          if (!drafting) return;
          timer = setTimeout(() => {
            draft = undefined;
            if (written !== text) showDraft();
          }, this.editIntervalMs);
        },
        () => {
          drafting = false;
        },
      );
    };

    return {
      write(delta) {
        written += delta;
        if (drafting && !draft) showDraft();
      },
      end: async ({ text = written, media } = {}) => {
        drafting = false;
        clearTimeout(timer);
        await this.inOrder(to, () => show(text, true));
        if (media?.length) await this.send(to, { media });
      },
    };
  }

  private inOrder<Result>({ chat, thread }: Address, task: () => Promise<Result>): Promise<Result> {
    return this.queue.run(JSON.stringify([chat, thread]), task);
  }
}
