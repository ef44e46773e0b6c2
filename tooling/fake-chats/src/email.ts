import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import nodemailer from "nodemailer";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { startDovecot } from "./dovecot.js";
import { afterHtml, REFUSAL, Room, SECRET } from "./peer.js";

const ROOT = "<root@example.org>";
const refusal = (responseCode: number, message: string) =>
  Object.assign(new Error(message), { responseCode });

/** Real servers: Dovecot for the bot's mailbox, and smtp-server for what it sends. */
export async function startEmail() {
  const room = new Room({ ann: "ann@example.org", bob: "bob@example.org", group: "" });
  const dovecot = await startDovecot();
  const smtp = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    onAuth: ({ username, password }, _, done) =>
      done(password === SECRET ? null : refusal(535, "bad password"), { user: username }),
    onMailFrom(_, __, done) {
      const fault = room.faults.shift();
      done(fault && (fault === "rate" ? refusal(451, "try again later") : refusal(550, REFUSAL)));
    },
    async onData(stream, { envelope }, done) {
      const {
        text = "",
        html,
        references,
        attachments: [file],
      } = await PostalMime.parse(await buffer(stream));
      room.post(envelope.rcptTo[0]?.address, {
        ...(html ? afterHtml(html) : { text: text.trim().replace(/```\w+/g, "```") }),
        inThread: references?.startsWith(ROOT),
        file: file && { name: file.filename ?? "", bytes: Buffer.from(file.content as ArrayBuffer) },
      });
      done();
    },
  });
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  const composer = nodemailer.createTransport({ streamTransport: true, buffer: true });

  return room.peer({
    config: {
      enabled: true,
      imapHost: "127.0.0.1",
      imapPort: dovecot.port,
      imapUsername: "bot",
      imapPassword: SECRET,
      smtpHost: "127.0.0.1",
      smtpPort: (smtp.server.address() as AddressInfo).port,
      fromAddress: "bot@example.net",
      authservId: "mx.example.net",
      pairing: true,
    },
    wrongCredentials: { imapPassword: "wrong-secret" },
    raw: dovecot.deliver,
    drop: dovecot.drop,
    async deliver({ number, from, text, thread, image }) {
      const { message } = await composer.sendMail({
        from: { name: "Ann", address: room.ids[from].toUpperCase() },
        to: "bot@example.net",
        messageId: `<${number}@example.org>`,
        references: thread ? ROOT : "<other@example.org>",
        headers: { "Authentication-Results": "mx.example.net; dkim=pass header.d=example.org" },
        text,
        attachments: image && [{ filename: "a.png", content: image }],
      });
      await dovecot.deliver(message as Buffer);
    },
    async close() {
      await Promise.all([dovecot.close(), new Promise<void>((resolve) => smtp.close(resolve))]);
    },
  });
}
