import type { Message } from "@clawsentry/models";
import * as v from "valibot";
import type { SentFile } from "../attachments.js";

const MAX_MESSAGES = 10_000;
const DATA_URL = /^data:([\w.+-]+\/[\w.+-]+);base64,/;
const dataUrl = v.pipe(v.string(), v.regex(DATA_URL, "an image or a file must be a base64 data: URL"));

const part = v.variant("type", [
  v.object({ type: v.literal("text"), text: v.string() }),
  v.object({ type: v.literal("refusal"), refusal: v.string() }),
  v.object({ type: v.literal("image_url"), image_url: v.object({ url: dataUrl }) }),
  v.object({
    type: v.literal("file"),
    file: v.object({ filename: v.nullish(v.string(), "file"), file_data: dataUrl }),
  }),
  v.object({
    type: v.literal("input_audio"),
    input_audio: v.object({ data: v.string(), format: v.picklist(["wav", "mp3"]) }),
  }),
]);
type Part = v.InferOutput<typeof part>;

const message = v.object({
  role: v.picklist(["system", "developer", "user", "assistant", "tool", "function"]),
  content: v.nullish(v.union([v.string(), v.array(part)]), ""),
});
type ClientMessage = v.InferOutput<typeof message>;

const isInstruction = ({ role }: ClientMessage) => role === "system" || role === "developer";

export const messagesSchema = v.pipe(
  v.array(message),
  v.maxLength(MAX_MESSAGES, `a request may have ${MAX_MESSAGES} messages`),
  v.check(
    (all) => all.findLast((each) => !isInstruction(each))?.role === "user",
    "the last message must be from the user",
  ),
);

const partsOf = ({ content }: ClientMessage): Part[] =>
  typeof content === "string" ? [{ type: "text", text: content }] : content;

function textOf(each: ClientMessage, forFile?: string): string {
  const texts = partsOf(each).map((piece) =>
    piece.type === "text" ? piece.text : piece.type === "refusal" ? piece.refusal : forFile,
  );
  return texts.filter(Boolean).join("\n");
}

function fromUrl(name: string, url: string): SentFile {
  const [head = "", mimeType = ""] = DATA_URL.exec(url) ?? [];
  return { name, mimeType, read: () => Buffer.from(url.slice(head.length), "base64") };
}

function fileOf(piece: Part): SentFile | never[] {
  if (piece.type === "image_url") return fromUrl("image", piece.image_url.url);
  if (piece.type === "file") return fromUrl(piece.file.filename, piece.file.file_data);
  if (piece.type !== "input_audio") return [];
  return fromUrl("audio", `data:audio/${piece.input_audio.format};base64,${piece.input_audio.data}`);
}

/** Divides what an OpenAI client sends into instructions, history and the message to answer. */
export function readMessages(messages: readonly ClientMessage[]) {
  const spoken = messages.filter((each) => !isInstruction(each));
  const start = spoken.findLastIndex(({ role }) => role !== "user") + 1;
  const history: Message[] = [];
  for (const each of spoken.slice(0, start)) {
    const { role } = each;
    const content = textOf(each, "[A file was attached.]");
    // The client's own tools are not the agent's, so their calls and results are left out.
    if (!content || (role !== "user" && role !== "assistant")) continue;
    const last = history.at(-1);
    if (last?.role === role) last.content += `\n\n${content}`;
    else history.push({ role, content });
  }
  const latest = spoken.slice(start);
  return {
    instructions: messages
      .filter(isInstruction)
      .map((each) => textOf(each))
      .join("\n\n"),
    history,
    text: latest.map((each) => textOf(each)).join("\n\n"),
    files: latest.flatMap(partsOf).flatMap(fileOf),
  };
}
