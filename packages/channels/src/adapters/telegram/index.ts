import { sameAsSender } from "../../common/chat-id.js";
import { keepPolling } from "../../common/connection.js";
import { download, TIMEOUT_MS } from "../../common/http.js";
import { isPicture } from "../../common/media.js";
import { loadSdk } from "../../common/sdk.js";
import type { ConfigOf } from "../../config.js";
import { type Address, type OpenChannel, RateLimited, SetupError } from "../../contract.js";
import { incomingOf, render } from "./messages.js";

const POLL_SECONDS = 30;
const NO_PHOTO = /PHOTO_INVALID_DIMENSIONS|IMAGE_PROCESS_FAILED|too big for a photo/;

const topic = ({ thread }: Address) => ({ message_thread_id: thread ? Number(thread) : undefined });

export const telegram: OpenChannel<ConfigOf<"telegram">> = async ({ token, apiRoot }) => {
  const { Api, GrammyError, HttpError, InputFile } = await loadSdk("grammy@1", () => import("grammy"));
  const api = new Api(token, { apiRoot, timeoutSeconds: TIMEOUT_MS / 1000 });
  let offset: number | undefined;

  function translate(error: unknown): never {
    if (error instanceof HttpError)
      throw new Error(`${error.message} (${(error.error as { code?: string }).code ?? "no answer"})`);
    if (!(error instanceof GrammyError)) throw error;
    const { error_code: code, parameters, description } = error;
    if (code === 429) throw new RateLimited(parameters.retry_after && parameters.retry_after * 1000);
    throw code === 401 || code === 404 ? new SetupError("the token was refused") : new Error(description);
  }

  async function readFile(id: string) {
    const { file_path } = await api.getFile(id).catch(translate);
    return download(`${apiRoot}/file/bot${token}/${file_path}`);
  }

  return {
    // Of 4096, which leaves room for a mention.
    limit: 4000,
    mediaLimits: { picture: 10, file: 50 },
    async listen({ signal: standard, ready, message }) {
      // grammy's types name a polyfill of AbortSignal.
      const signal = standard as Parameters<typeof api.getMe>[0];
      const me = await api.getMe(signal).catch(translate);
      let timeout = 0;
      await keepPolling(standard, async () => {
        const updates = await api
          .getUpdates({ offset, timeout, allowed_updates: ["message", "callback_query"] }, signal)
          .catch(translate);
        timeout = POLL_SECONDS;
        ready();
        for (const update of updates) {
          offset = update.update_id + 1;
          // Until it is answered the button shows a spinner, and that is all.
          if (update.callback_query) api.answerCallbackQuery(update.callback_query.id).catch(() => {});
          const incoming = incomingOf(update, me, readFile);
          if (incoming) message(incoming);
        }
        return updates.length;
      });
    },
    async send(to, message) {
      const { text, ...options } = render(message);
      return String(
        (await api.sendMessage(to.chat, text, { ...options, ...topic(to) }).catch(translate)).message_id,
      );
    },
    async edit({ chat }, id, message) {
      const { text, ...options } = render(message);
      await api.editMessageText(chat, Number(id), text, options).catch((error) => {
        if (!/message is not modified/.test(error.description)) translate(error);
      });
    },
    async sendMedia(to, media) {
      const file = new InputFile(media.bytes, media.name.replace(/[\r\n";]/g, "_"));
      const asDocument = () => api.sendDocument(to.chat, file, topic(to));
      // A photo also has limits of width, height and shape.
      const asPhoto = () =>
        api
          .sendPhoto(to.chat, file, topic(to))
          .catch((error) => (NO_PHOTO.test(error.description) ? asDocument() : Promise.reject(error)));
      await (isPicture(media) ? asPhoto() : asDocument()).catch(translate);
    },
    typing: async (to, active) => active && api.sendChatAction(to.chat, "typing", topic(to)),
    directChat: sameAsSender,
  };
};
