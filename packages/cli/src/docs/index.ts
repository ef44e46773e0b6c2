import { SETTINGS } from "../config/index.js";
import { renderEnvExample, renderSettings } from "../settings/index.js";
import { renderCommands } from "./commands.js";
import { renderRoutes } from "./routes.js";

const EXAMPLE = `# Copy this file to .clawsentry.env.local, uncomment what you need, and pass it:
#   clawsentry start --env-file .clawsentry.env.local
# No env file is loaded by itself.
`;

const MARK = "<!-- The rest is generated: pnpm --filter clawsentry settings -->";

/** The files made from the code, by their path from the repository's root. A page keeps its text above the mark. */
export async function generateDocs(read: (path: string) => string): Promise<Record<string, string>> {
  const page = (path: string, generated: string) => ({
    [path]: `${read(path).split(MARK)[0]}${MARK}\n\n${generated}`,
  });
  return {
    ".clawsentry.env.example": `${EXAMPLE}\n${renderEnvExample(SETTINGS)}`,
    ...page("docs/settings.md", renderSettings(SETTINGS)),
    ...page("docs/cli.md", await renderCommands()),
    ...page("docs/api.md", renderRoutes()),
  };
}
