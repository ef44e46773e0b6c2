import { join } from "node:path";
import { describeService } from "@clawsentry/hooks/setup";
import { Argument } from "commander";
import { builtFile } from "../built-file.js";
import { launchOf } from "../hook/launch.js";
import type { Define } from "../program/app.js";
import { manageService, SERVICE_ACTIONS, type ServiceAction } from "../service.js";

export const define: Define = (command, app) => {
  command
    .description("Writes a systemd user unit or a launchd agent that starts the gateway at login.")
    .addArgument(new Argument("<action>").choices(SERVICE_ACTIONS))
    .option("--dry-run", "print the file, and write nothing")
    .action((action: ServiceAction, options: { dryRun?: boolean }) => {
      const config = app.config();
      const { paths, environment, origins } = config;
      const { node, variables } = launchOf(config);
      const service = describeService({
        home: paths.home,
        environment,
        platform: process.platform,
        uid: process.getuid?.() ?? 0,
        argv: [node, builtFile("clawsentry.js"), "gateway"],
        variables,
        logFile: join(paths.home, "Library/Logs/clawsentry.log"),
      });
      const unseen = Object.keys(origins).filter(
        (name) => origins[name] === "environment" && !(name in variables),
      );
      const { ok, message } = manageService(service, action, { ...options, unseen });
      console.log(message);
      if (!ok) process.exitCode = 1;
    });
};
