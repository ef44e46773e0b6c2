import type { SessionView, ToolOutput } from "@clawsentry/agent";
import type { McpOutcome } from "@clawsentry/mcp";
import type { Attachment } from "../types.js";

const DM_ONLY = /^(dm|gm|keeper)([_-]only)?$/i;
const WITHHELD =
  "The call ran, but its result is the game master's view, and others read this chat. Ask for it in a direct chat.";

/** In a shared chat the model never reads the game master's view, so it cannot let it slip. */
export function forSharedChat(output: ToolOutput, session: SessionView): ToolOutput {
  const { binding, isError } = output;
  const hidden = DM_ONLY.test((binding ?? session.binding)?.audience ?? "");
  return hidden ? { content: WITHHELD, isError, binding, data: publicMedia(output) } : output;
}

function publicMedia({ data }: ToolOutput): Pick<McpOutcome, "media"> {
  const { media } = data as McpOutcome;
  return { media: media.filter(({ audience_projection }) => audience_projection === "party_public") };
}

export function attachmentsOf({ data }: ToolOutput): Attachment[] {
  return ((data as McpOutcome | undefined)?.media ?? []).map(({ path, mime_type, caption, alt_text }) => ({
    path,
    mimeType: mime_type,
    caption: caption || alt_text || undefined,
  }));
}
