import { join } from "node:path";
import { isLoopback, Recent } from "@clawsentry/common";
import { KeyedQueue } from "@clawsentry/common/queue";
import type { ImapFlow } from "imapflow";
import * as v from "valibot";
import { sameAsSender } from "../../common/chat-id.js";
import { untilEnded } from "../../common/connection.js";
import { MAX_MEDIA_BYTES, TIMEOUT_MS } from "../../common/http.js";
import { bufferOf } from "../../common/media.js";
import { loadSdk } from "../../common/sdk.js";
import { stateFile } from "../../common/state-file.js";
import type { ConfigOf } from "../../config.js";
import {
  type Address,
  type Incoming,
  type Listener,
  type OpenChannel,
  RateLimited,
  SetupError,
} from "../../contract.js";
import { inHtml } from "../../text/styles.js";
import { incomingOf, isAutomatic } from "./messages.js";

const IDLE_RENEWAL_MS = 4 * 60_000;

export const email: OpenChannel<ConfigOf<"email">> = async (config, { folder, warn }) => {
  const [imap, { default: nodemailer }, { default: PostalMime }] = await loadSdk(
    "imapflow@2 nodemailer@11 postal-mime@4",
    () => Promise.all([import("imapflow"), import("nodemailer"), import("postal-mime")]),
  );
  const { imapHost, imapPort, imapUsername, imapPassword, smtpHost, smtpPort, fromAddress } = config;
  /** The place reached in the mailbox. No flag is changed, so a person can read the same mail. */
  const file = stateFile(join(folder, "state.json"), {
    mailbox: v.optional(v.string()),
    next: v.optional(v.number(), 1),
  });
  const state = await file.read();
  const threads = new Recent<{ subject?: string; last?: string }>(10_000);
  const smtp = nodemailer.createTransport({
    host: smtpHost,
    port: smtpPort,
    secure: config.smtpUseSsl ?? smtpPort === 465,
    requireTLS: !isLoopback(smtpHost),
    ignoreTLS: isLoopback(smtpHost),
    auth: { user: config.smtpUsername ?? imapUsername, pass: config.smtpPassword ?? imapPassword },
    connectionTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
    disableFileAccess: true,
    disableUrlAccess: true,
  });

  async function post({ chat, thread }: Address, title: string, content: object): Promise<undefined> {
    const { subject, last = thread } = threads.get(`${chat} ${thread}`) ?? {};
    const mail = {
      from: fromAddress,
      to: { name: "", address: chat },
      subject: subject ? subject.replace(/^(re: *)*/i, "Re: ") : title.slice(0, 100),
      inReplyTo: last,
      references: [...new Set([thread, last])].filter((id) => id !== undefined),
      headers: { "Auto-Submitted": thread ? "auto-replied" : "auto-generated" },
    };
    await smtp.sendMail({ ...mail, ...content }).catch((error) => {
      throw Math.floor(error.responseCode / 100) === 4 ? new RateLimited() : error;
    });
  }

  const mayBeHeard = (sender: string) =>
    config.pairing ||
    [...config.allowFrom, ...config.operators, ...config.owners].some((id) => id === sender || id === "*");

  /** Anyone can send mail, so a body is fetched only after its headers have passed. */
  async function read(client: ImapFlow, uid: number, size: number): Promise<Incoming | undefined> {
    const parsed = async (part: "headers" | "source") => {
      const fetched = (await client.fetchOne(String(uid), { [part]: true }, { uid: true })) || undefined;
      return PostalMime.parse(fetched?.[part] ?? "").catch(() => undefined);
    };
    const head = await parsed("headers");
    const from = head?.from?.address?.toLowerCase();
    if (!head || isAutomatic(head) || from === fromAddress) return undefined;
    const bare = incomingOf(head, uid, config.authservId);
    if (!bare)
      warn(`ignored mail from ${JSON.stringify(from)}, as ${config.authservId} did not authenticate it`);
    if (!bare || !mayBeHeard(bare.sender.id)) return bare;
    const mail = size <= MAX_MEDIA_BYTES ? await parsed("source") : undefined;
    if (!mail) warn(`skipped mail from ${JSON.stringify(from)}, which is unreadable or larger than 50 MiB`);
    threads.set(`${bare.chat} ${bare.thread}`, { subject: head.subject, last: head.messageId });
    return mail && incomingOf(mail, uid, config.authservId);
  }

  async function takeNewMail(client: ImapFlow, { message, signal }: Listener): Promise<void> {
    // The range "n:*" always includes the last message, even when that is below n.
    const found = await client.fetchAll(`${state.next}:*`, { uid: true, size: true }, { uid: true });
    for (const { uid, size = 0 } of found.filter((mail) => mail.uid >= state.next)) {
      const incoming = await read(client, uid, size);
      if (signal.aborted) return;
      await file.write(Object.assign(state, { next: uid + 1 }));
      if (incoming) message(incoming);
    }
  }

  return {
    limit: 500_000,
    async listen(listener) {
      const secure = config.imapUseSsl ?? imapPort === 993;
      const client = new imap.ImapFlow({
        host: imapHost,
        port: imapPort,
        secure,
        doSTARTTLS: secure ? undefined : !isLoopback(imapHost),
        auth: { user: imapUsername, pass: imapPassword },
        logger: false,
        disableAutoIdle: true,
        maxIdleTime: IDLE_RENEWAL_MS,
      });
      const fetches = new KeyedQueue();
      try {
        await untilEnded(listener.signal, (end) => {
          const look = async () => {
            await takeNewMail(client, listener);
            client.idle().catch(end);
          };
          const lookSoon = () => fetches.length("mail") < 2 && fetches.run("mail", look).catch(end);
          const open = async () => {
            await client.connect();
            client.on("close", () => end());
            const { uidValidity, uidNext } = await client.mailboxOpen(config.imapMailbox, { readOnly: true });
            const mailbox = `${imapUsername} ${imapHost} ${config.imapMailbox} ${uidValidity}`;
            // What was there before the first start is not answered.
            if (state.mailbox !== mailbox) await file.write(Object.assign(state, { mailbox, next: uidNext }));
            listener.ready();
            client.on("exists", lookSoon);
            lookSoon();
          };
          client.on("error", end);
          open().catch((error) => {
            const refused = error.authenticationFailed && error.serverResponseCode !== "UNAVAILABLE";
            end(
              refused
                ? new SetupError("imapUsername or imapPassword was refused")
                : new Error(error.responseText ?? error.message),
            );
          });
        });
      } finally {
        client.close();
        await fetches.drained();
      }
    },
    send(to, message) {
      const { text, styled } = message;
      const html = styled && `<div style="white-space: pre-wrap">${inHtml(message)}</div>`;
      return post(to, text.trim().split("\n", 1)[0] ?? "", { text, html });
    },
    sendMedia: (to, media) =>
      post(to, media.name, {
        attachments: [{ filename: media.name, contentType: media.mimeType, content: bufferOf(media) }],
      }),
    directChat: sameAsSender,
  };
};
