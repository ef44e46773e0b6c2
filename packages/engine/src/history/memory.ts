import type { ToolCall } from "@clawsentry/effects";
import { redact } from "@clawsentry/effects/secrets";
import { rememberObserved } from "../session/files.js";
import type { SessionState } from "../state.js";
import type { CheckpointRequest, Comparison } from "./port.js";

const PROMPT_KEY = "checkpoints:prompt";
const SEEN_KEY = "checkpoints:seen";
const PROMPT_LENGTH = 160;
/** Enough to hold the whole of any secret that starts in what is kept. */
const REDACTED_LENGTH = 8192;
/** Of the 5 s in which a call is answered. */
export const DISK_WORK_MS = 4300;

const isAbsolute = (path: string | undefined) => path !== undefined && /^(?:\/|[A-Za-z]:[\\/])/.test(path);

export const workspaceOf = ({ workspace, cwd }: ToolCall): string | undefined =>
  [workspace, cwd].find(isAbsolute);

export function rememberPrompt(state: SessionState, text: string): void {
  state.set(
    PROMPT_KEY,
    redact(text.slice(0, REDACTED_LENGTH)).replace(/\s+/g, " ").trim().slice(0, PROMPT_LENGTH),
  );
}

export function recall(state: SessionState): Pick<CheckpointRequest, "prompt" | "seen"> {
  return {
    prompt: state.get(PROMPT_KEY) as string | undefined,
    seen: state.get(SEEN_KEY) as string | undefined,
  };
}

export function rememberSeen(
  state: SessionState,
  { seen, created, edited, moved, foreign }: Partial<Comparison>,
): void {
  if (seen !== undefined && seen !== state.get(SEEN_KEY)) state.set(SEEN_KEY, seen);
  if (created?.length || edited?.length || moved?.length || foreign?.length)
    rememberObserved(state, { created, edited, moved, foreign });
}
