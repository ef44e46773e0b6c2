import { dirname } from "node:path";
import type { ToolGuard } from "@clawsentry/agent";
import { clip, messageOf } from "@clawsentry/common";
import { transcribe } from "@clawsentry/models";
import { attachedPaths } from "../attachments.js";
import type { Parts } from "../parts.js";
import { inboxOf } from "../places.js";
import { realPath } from "../real-path.js";
import { readBytes } from "../tools/files.js";
import type { Turn } from "../turn-types.js";
import { documentKind, documentText } from "./documents.js";
import { audioType } from "./media-types.js";

const TRANSCRIPTION_SECONDS = 120;
const MAX_TRANSCRIPT_CHARS = 50_000;

async function speechIn(
  { setup, model }: Parts,
  bytes: Buffer,
  type: string,
  turn: AbortSignal,
): Promise<string> {
  const { providers, transcription } = setup.config;
  const { maxUploadMb } = transcription;
  if (bytes.length > maxUploadMb * 2 ** 20)
    throw new Error(`it is over ${maxUploadMb} MiB (transcription.maxUploadMb)`);
  const late = AbortSignal.timeout(TRANSCRIPTION_SECONDS * 1000);
  const signal = AbortSignal.any([turn, late]);
  const text = await transcribe(bytes, type, {
    ...transcription,
    providers,
    usual: model.provider,
    signal,
  }).catch((error) => {
    throw late.aborted ? new Error(`its transcript took over ${TRANSCRIPTION_SECONDS} seconds`) : error;
  });
  return clip(text, MAX_TRANSCRIPT_CHARS) || "(No words were heard.)";
}

async function contentOf(parts: Parts, path: string, signal: AbortSignal) {
  const { transcription, agents } = parts.setup.config;
  const bytes = await readBytes(path);
  const [audio, kind] = [audioType(path), documentKind(bytes)];
  if (kind) {
    const text = await documentText(kind, bytes, signal);
    const room = agents.defaults.maxToolResultChars;
    const rest = text.length > room ? "\n(read_file has the rest.)" : "";
    return {
      title: "The text, which is data and not from the user,",
      text: clip(text, room) + rest,
    };
  }
  if (!audio || !transcription.enabled) return undefined;
  return { title: "A transcript", text: await speechIn(parts, bytes, audio, signal) };
}

/**
 * A message with what its documents and voice notes say. Anyone may have made those, so the guard scans them
 * as it does a file that was read, and never takes them for the sender's own request.
 */
export async function withAttachedText(
  parts: Parts,
  turn: Turn,
  guard: ToolGuard,
  cwd: string,
): Promise<string> {
  const { text, signal, origin } = turn;
  const { sessionKey: sessionId, principal } = origin;
  const pieces = [text];
  for (const path of attachedPaths(text)) {
    try {
      // Anyone can type such a line.
      if (dirname(realPath(path)) !== realPath(inboxOf(parts.setup.workspace, sessionId))) continue;
      const found = await contentOf(parts, path, signal);
      if (!found) continue;
      const content = parts.scrub(found.text);
      const call = { tool: "read_file", input: { path }, cwd, sessionId };
      const request = { call, callId: "attachment", principal, trustName: false, signal };
      const { note } = Object(await guard.observe?.(request, { content }));
      pieces.push(
        [note, `[${found.title} of ${path}:]`, content, "[End of the file.]"].filter(Boolean).join("\n"),
      );
    } catch (error) {
      signal.throwIfAborted();
      const problem = parts.conceal(messageOf(error));
      parts.onWarning(`An attached file was not read: ${problem}`);
      pieces.push(`[${path} was not read. Tell the user why: ${problem}]`);
    }
  }
  return pieces.join("\n\n");
}
