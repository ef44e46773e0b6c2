import { findGateway } from "../operator/connect.js";
import type { Define } from "../program/app.js";
import { runningAgent } from "../state.js";
import { labelled, visibleJson } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";
import { addPlaceFlags, setupOf } from "./open.js";

export const define: Define = (command, app) => {
  addPlaceFlags(command)
    .option("--json", "print it as JSON")
    .action(async ({ json }: { json?: boolean }) => {
      const config = app.config();
      const { statusOf } = await import("@clawsentry/local-agent/setup");
      const status = await statusOf(await setupOf(config, command.optsWithGlobals()));
      const gateway = (await findGateway(config))?.url;
      const running = runningAgent(config.paths);
      const api = running?.workspace === status.workspace ? running.url : undefined;
      if (!status.ok) process.exitCode = 1;
      if (json) return console.log(visibleJson({ ...status, gateway, api }, 2));
      const rows = labelled(lookOf(config), [
        ["Config", status.config],
        ["Workspace", status.workspace],
        ["Private state", status.privateDir],
        ["Model", status.model && `${status.model.id} (${status.model.provider})`],
        ["Guard", gateway ? `the gateway at ${gateway}` : "on this machine, with no gateway running"],
        ["Serving", api ?? "no"],
        ["API key", status.apiKey ?? "api.apiKey of the config"],
        ["Skills", status.skills.join(", ")],
        ["MCP servers", status.mcpServers.join(", ")],
        ["Channels", status.channels.join(", ")],
        ["Owners", status.owners.join(", ")],
        ["Jobs", status.jobs],
        ["Not supported", status.unsupported],
        ["Warnings", status.warnings],
        ["Problem", status.problems],
      ]);
      console.log(rows.join("\n"));
    });
};
