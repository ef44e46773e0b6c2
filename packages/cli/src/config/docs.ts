import { renderEnvExample, renderSettingsTables } from "../settings/index.js";
import { SETTINGS } from "./index.js";

const EXAMPLE = `# Copy this file to .clawsentry.env.local, uncomment what you need, and pass it:
#   clawsentry start --env-file .clawsentry.env.local
# No env file is loaded by itself.
`;

const PAGE = `# Settings

<!-- Generated from packages/cli/src/config by \`pnpm --filter clawsentry settings\`. -->

A flag beats the environment, which beats the env file, which beats the default. An empty value counts as unset.
\`clawsentry config\` shows each value and where it came from. A bad value stops the command with a message that
names it, and the gateway names any \`CS_\` or \`AHP_\` variable that it does not read.

No env file is loaded by itself: pass \`--env-file FILE\` or set \`CLAWSENTRY_ENV_FILE\`. The file is UTF-8 and holds
\`KEY=VALUE\` lines, with optional \`export\` and quotes, \`#\` comments and no interpolation.
[\`.clawsentry.env.example\`](../.clawsentry.env.example) lists every key. Booleans are \`true\`, \`yes\`, \`on\` or \`1\`, and
\`false\`, \`no\`, \`off\` or \`0\`.
`;

/** The files made from the schema, by their path from the repository's root. */
export const GENERATED_FILES = {
  ".clawsentry.env.example": `${EXAMPLE}\n${renderEnvExample(SETTINGS)}`,
  "docs/settings.md": `${PAGE}\n${renderSettingsTables(SETTINGS)}`,
};
