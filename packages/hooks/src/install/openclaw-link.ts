import { shellWord } from "./format.js";

/** Without this, OpenClaw keeps the user's prompts from a plugin. */
export const ALLOW_PROMPTS =
  "openclaw config set plugins.entries.clawsentry.hooks.allowConversationAccess true";

/** What the user runs to have OpenClaw load the plugin in `folder`. */
export const linkInOpenClaw = (folder: string) =>
  `openclaw plugins install --link ${shellWord(folder)} --force --accept-capabilities && ${ALLOW_PROMPTS}`;
