import type { Format, Launch } from "./format.js";

const MARK = "Written by `clawsentry init`";

/** A file that is ours alone. One of the same name that someone else wrote is never touched. */
function ownFile(content: (launch: Launch) => string): Format {
  return {
    add(text, launch) {
      if (text?.trim() && !text.includes(MARK)) throw new Error("it was not written by ClawSentry");
      return content(launch);
    },
    remove: (text) => (text.includes(MARK) ? undefined : text),
    find: (text) =>
      text.includes(MARK)
        ? { variables: JSON.parse(/^const settings = (\{.*\});/m.exec(text)?.[1] ?? "{}") }
        : undefined,
  };
}

/** A client skips a plugin that fails to load, so the file itself refuses calls when ClawSentry has moved. */
const plugin = (body: string) =>
  ownFile(
    ({ plugins, node, variables }) => `// ${MARK}, which also removes it.
import { createRequire } from "node:module";
import { dirname } from "node:path";

// This file may be run from a copy, and whatever it requires by its own location is copied too.
const installed = ${JSON.stringify(plugins)};
const load = () => createRequire(installed)(installed);
const settings = ${JSON.stringify(variables)};
const runtime = { folder: dirname(installed), node: ${JSON.stringify(node)} };
const failure = (error) => \`ClawSentry could not be loaded, so this is refused: \${error.message}\`;

${body}`,
  );

export const opencodeModule = plugin(`export const ClawSentry = async (project) => {
  try {
    return load().opencode(project, settings, runtime);
  } catch (error) {
    return { "tool.execute.before": () => Promise.reject(new Error(failure(error))) };
  }
};
`);

export const openclawModule =
  plugin(`// "openclaw agent exec" loads plugins, but does not start the runner that calls their hooks.
function startHookRunner() {
  try {
    const sdk = (name) => createRequire(import.meta.url)(\`openclaw/plugin-sdk/\${name}\`);
    if (sdk("plugin-runtime").getGlobalHookRunner()) return;
    sdk("hook-runtime").initializeGlobalHookRunner({ hooks: [], typedHooks: [], plugins: [] });
  } catch {
    // A plugin that throws here would be skipped in every other command too.
  }
}

export default {
  id: "clawsentry",
  name: "ClawSentry",
  register(api) {
    if (api.registrationMode === "discovery") startHookRunner();
    try {
      load().openclaw(api, settings, runtime);
    } catch (error) {
      api.on("before_tool_call", () => ({ block: true, blockReason: failure(error) }));
    }
  },
};
`);

const manifest = (fields: object) =>
  ownFile(() => `${JSON.stringify({ ...fields, description: MARK }, null, 2)}\n`);

export const openclawManifests = {
  "openclaw.plugin.json": manifest({
    id: "clawsentry",
    name: "ClawSentry",
    activation: { onStartup: true },
    configSchema: { type: "object", additionalProperties: false, properties: {} },
  }),
  "package.json": manifest({
    name: "clawsentry",
    version: "1.0.0",
    private: true,
    type: "module",
    openclaw: { extensions: ["./index.js"] },
  }),
};
