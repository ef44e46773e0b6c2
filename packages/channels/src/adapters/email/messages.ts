import type { Email } from "postal-mime";
import { attachment } from "../../common/media.js";
import type { Incoming } from "../../contract.js";
import { isAuthenticated, resultsIn } from "./authentication.js";

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', nbsp: " ", "#39": "'" };

const headers = (mail: Email, name: string) =>
  mail.headers.filter(({ key }) => key === name).map(({ value }) => value);

/** For mail that has no plain part. */
function textOfHtml(html: string): string {
  const body = html.slice(Math.max(0, html.search(/<body\b/i)));
  return body
    .replace(/<(?:br|\/?p|\/?div|blockquote)\b[^<>]*>/gi, "\n")
    .replace(/<[^<>]*>/g, "")
    .replace(/&(lt|gt|amp|quot|nbsp|#39);/g, (_, name) => ENTITIES[name] ?? "");
}

/** Answering one of these could start a loop. */
export const isAutomatic = (mail: Email): boolean =>
  headers(mail, "auto-submitted").some((value) => !/^no\b/i.test(value)) ||
  headers(mail, "precedence").some((value) => /bulk|list|junk|auto_reply/i.test(value));

/** Nothing unless the mail has one author, and our server vouches for them. */
export function incomingOf(mail: Email, uid: number, authservId: string): Incoming | undefined {
  const from = mail.from?.address?.toLowerCase();
  const [author = "", ...others] = headers(mail, "from");
  const single = others.length === 0 && author.replace(/"[^"]*"/g, "").split("@").length === 2;
  if (!from || !single || !isAuthenticated(from, resultsIn(mail.headers, authservId), authservId))
    return undefined;

  const [root] = /<[^<>\s]+>/.exec(`${mail.references ?? ""} ${mail.inReplyTo ?? ""}`) ?? [];
  const body = (mail.text ?? textOfHtml(mail.html ?? "")).trim();
  // It goes last, as commands and answers are read from the first line.
  const subject = !root && mail.subject ? `\n\nSubject: ${mail.subject}` : "";
  return {
    id: mail.messageId ?? String(uid),
    chat: from,
    thread: root ?? mail.messageId,
    group: false,
    sender: { id: from, name: mail.from?.name },
    text: `${body}${subject}`.trim(),
    attachments: mail.attachments.map(({ filename, mimeType, content }) =>
      attachment(filename ?? "file", mimeType, async () => new Uint8Array(content as ArrayBuffer)),
    ),
    mentioned: false,
  };
}
