import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

const WAIT_MINUTES = 10;

export type Callback = Awaited<ReturnType<typeof listenForCallback>>;

/** Waits on loopback for the browser to come back from a sign-in. Port 0 is any that is free. */
export async function listenForCallback(port: number) {
  const state = randomUUID();
  const server = createServer().listen(port, "127.0.0.1").unref();
  await once(server, "listening");
  const bound = (server.address() as AddressInfo).port;
  const answer = new Promise<URLSearchParams | undefined>((resolve) => {
    setTimeout(resolve, WAIT_MINUTES * 60_000, undefined).unref();
    server.on("request", (request, response) => {
      const query = new URLSearchParams(request.url?.split("?").slice(1).join("?"));
      const isOurs = query.get("state") === state;
      response.writeHead(isOurs ? 200 : 400, { "content-type": "text/plain", connection: "close" });
      response.end(
        isOurs
          ? "ClawSentry has the answer. You can close this page."
          : "This is not the sign-in that is under way.",
      );
      if (isOurs) resolve(query);
    });
  });
  return {
    state,
    port: bound,
    url: `http://127.0.0.1:${bound}/callback`,
    async code(): Promise<{ authorizationCode: string; iss?: string }> {
      const query = await answer;
      if (!query) throw new Error(`nobody signed in within ${WAIT_MINUTES} minutes`);
      const authorizationCode = query.get("code");
      if (!authorizationCode)
        throw new Error(`the sign-in was refused (${query.get("error")?.replace(/\W/g, "")})`);
      return { authorizationCode, iss: query.get("iss") ?? undefined };
    },
    close: () => void server.close(),
  };
}
