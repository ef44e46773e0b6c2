import { guarded, untilEnded } from "../../common/connection.js";
import { download, TIMEOUT_MS } from "../../common/http.js";
import { bufferOf } from "../../common/media.js";
import { typingByReaction } from "../../common/reaction.js";
import { loadSdk, SILENT } from "../../common/sdk.js";
import type { ConfigOf } from "../../config.js";
import { type OpenChannel, RateLimited, SetupError } from "../../contract.js";
import { type Envelope, incomingOf, render, userOf } from "./messages.js";

const BAD_TOKEN = /^(invalid_auth|not_authed|account_inactive|token_revoked|not_allowed_token_type)$/;

export const slack: OpenChannel<ConfigOf<"slack">> = async ({ botToken, appToken, apiRoot }) => {
  const [{ SocketModeClient }, { LogLevel, WebAPIPlatformError, WebAPIRateLimitedError, WebClient }] =
    await loadSdk("@slack/socket-mode@3 @slack/web-api@8", () =>
      Promise.all([import("@slack/socket-mode"), import("@slack/web-api")]),
    );
  const logger = { ...SILENT, setLevel() {}, setName() {}, getLevel: () => LogLevel.ERROR };
  // By itself the SDK would try again for half an hour.
  const clientOptions = {
    slackApiUrl: `${apiRoot}/`,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: TIMEOUT_MS,
  };
  const web = new WebClient(botToken, { ...clientOptions, logger });
  const directChats = new Map<string, string>();

  function translate(error: unknown): never {
    if (error instanceof WebAPIRateLimitedError) throw new RateLimited(error.retryAfter * 1000);
    const code = error instanceof WebAPIPlatformError ? error.data.error : "";
    throw BAD_TOKEN.test(code)
      ? new SetupError(`a token was refused (${code})`)
      : (error ?? new Error("the connection was closed"));
  }

  async function readFile(url: string) {
    // The address of a remote file is its author's choice, and must never be given the token.
    const { origin } = new URL(url);
    if (origin !== "https://files.slack.com" && origin !== new URL(apiRoot).origin) {
      throw new Error("the file is not stored at Slack");
    }
    return download(url, { authorization: `Bearer ${botToken}` });
  }

  const react = typingByReaction(async ({ chat }, timestamp) => {
    const reaction = { channel: chat, timestamp, name: "eyes" };
    await web.reactions.add(reaction);
    return () => web.reactions.remove(reaction);
  });

  return {
    // What one block holds.
    limit: 3000,
    async listen({ signal, ready, message }) {
      const { user_id: user = "", team_id: team = "" } = await web.auth.test().catch(translate);
      const socket = new SocketModeClient({ appToken, autoReconnectEnabled: false, clientOptions, logger });
      try {
        await untilEnded(signal, (end) => {
          socket.on(
            "slack_event",
            guarded(end, ({ ack, body }: { ack(): Promise<void>; body?: Envelope }) => {
              ack().catch(end);
              const incoming = body && incomingOf(body, { user, team }, readFile);
              if (incoming) message(incoming);
            }),
          );
          socket.on("disconnected", () => end());
          socket.start().catch(translate).then(ready, end);
        });
      } finally {
        void socket.disconnect();
      }
    },
    async send({ chat, thread }, message) {
      const options = {
        channel: chat,
        thread_ts: thread,
        mrkdwn: false,
        unfurl_links: false,
        unfurl_media: false,
      };
      return (await web.chat.postMessage({ ...options, ...render(message) }).catch(translate)).ts;
    },
    async edit({ chat }, ts, message) {
      await web.chat.update({ channel: chat, ts, ...render(message) }).catch(translate);
    },
    // Only a thread has a status.
    typing: (to, active, messageId) =>
      to.thread
        ? web.assistant.threads.setStatus({
            channel_id: to.chat,
            thread_ts: to.thread,
            status: active ? "is typing..." : "",
          })
        : react(to, active, messageId),
    async sendMedia({ chat, thread }, media) {
      const upload = { channel_id: chat, file: bufferOf(media), filename: media.name };
      await web.filesUploadV2(thread ? { ...upload, thread_ts: thread } : upload).catch(translate);
    },
    async directChat(id) {
      const chat =
        directChats.get(id) ??
        (await web.conversations.open({ users: userOf(id) }).catch(translate)).channel?.id;
      if (!chat) throw new Error(`there is no direct chat with ${id}`);
      directChats.set(id, chat);
      return chat;
    },
  };
};
