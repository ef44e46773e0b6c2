import { statSync } from "node:fs";
import { connect } from "node:net";
import { type PostedFacts, REPLY_MARK } from "./introduction.js";

const GRACE_MS = 500;

/**
 * Posts a hook's input to the judge as curl does, and gives what to print, or undefined for any other outcome.
 * The request is written by hand, since loading `node:http` would add a fifth to the hook's time.
 */
export function postHook(socket: string, path: string, input: Buffer, posting: Required<PostedFacts>) {
  return new Promise<string | undefined>((resolve) => {
    // Whoever owns the socket gives the verdicts.
    if (Number(statSync(socket, { bigint: true }).uid) !== process.getuid?.()) return resolve(undefined);
    const chunks: Buffer[] = [];
    const connection = connect(socket);
    const timer = setTimeout(() => connection.destroy(), posting.deadlineMs + GRACE_MS);
    const finish = (reply?: string) => {
      clearTimeout(timer);
      resolve(reply);
    };
    connection.on("error", () => {}).on("close", () => finish());
    connection.on("data", (chunk) => {
      chunks.push(chunk);
      const [, length, body = ""] =
        /^HTTP\S+ 200 .*?\ncontent-length: (\d+).*?\r\n\r\n(.*)$/is.exec(`${Buffer.concat(chunks)}`) ?? [];
      if (body.startsWith(REPLY_MARK) && Buffer.byteLength(body) === Number(length))
        finish(body.slice(REPLY_MARK.length));
    });
    const headers = `Host: localhost\r\nConnection: close\r\nContent-Length: ${input.length}\r\nPosting: ${encodeURIComponent(JSON.stringify(posting))}`;
    connection.write(Buffer.concat([Buffer.from(`POST ${path} HTTP/1.1\r\n${headers}\r\n\r\n`), input]));
  }).catch(() => undefined);
}
