import type { Health } from "@clawsentry/server";
import { undoCoverage } from "../guard/coverage.js";
import { addOperatorFlags, findJudge, type OperatorFlags, operatorConfig } from "../operator/connect.js";
import { duration, gatewayClient, requestJson } from "../operator/index.js";
import type { Define } from "../program/app.js";
import { runningGateway, runningResident } from "../state.js";
import { labelled, visibleJson } from "../terminal/index.js";
import { lookOf } from "../terminal/process.js";
import { describeCoverage } from "../undo.js";

export const define: Define = (command, app) => {
  command
    .option("--json", "print it as JSON")
    .addHelpText("after", "\nIt exits with 1 unless a gateway or the resident judge is healthy.");
  addOperatorFlags(command).action(async (flags: OperatorFlags & { json?: boolean }) => {
    const config = operatorConfig(app, flags);
    const address = await findJudge(config);
    // A history that cannot be read is for `doctor` to explain.
    const covered = await undoCoverage(config, process.cwd()).catch(() => []);
    const undo = covered.length > 0 ? covered : undefined;
    const undoRows = covered.map(describeCoverage).flatMap(({ covered, uncovered }): [string, string[]][] => [
      ["Undo covers", [covered]],
      ["Not covered", uncovered],
    ]);
    if (!address) {
      process.exitCode = 1;
      const none = "No gateway is running. Start one with `clawsentry start`.";
      return console.log(
        flags.json
          ? visibleJson({ running: false, undo })
          : [none, ...labelled(lookOf(config), undoRows)].join("\n"),
      );
    }
    const health = await requestJson<Health>(address, "/health");
    const { socketPath } = address;
    const local = await runningGateway(config.paths);
    const resident = socketPath ? await runningResident(config.paths) : undefined;
    const pid = local?.url === address.url ? local.pid : resident?.pid;
    const place = socketPath ? { resident: true, socket: socketPath } : { url: address.url };
    // Health needs no token, so it is still shown to someone who has none.
    const waiting = await gatewayClient(address)
      .list()
      .then(
        ({ length }) => length,
        () => undefined,
      );
    process.exitCode = health.status === "healthy" ? 0 : 1;
    if (flags.json) {
      return console.log(
        visibleJson({ running: true, ...place, pid, open_approvals: waiting, ...health, undo }, 2),
      );
    }
    const details = labelled(lookOf(config), [
      ["Status", [health.status, health.problem].filter(Boolean).join(": ")],
      ["Process", pid?.toString()],
      ["Up for", duration(health.uptime_seconds)],
      ["Records", `${health.trajectory_count} in ${health.trajectory_backend}`],
      ["Open approvals", waiting?.toString()],
      ["Agents' token", health.auth_enabled ? "required" : "not required"],
      ...undoRows,
    ]);
    const title = socketPath
      ? `The resident judge is running at ${socketPath}. \`clawsentry start\` adds the dashboard.`
      : `The gateway is running at ${address.url}`;
    console.log([title, ...details].join("\n"));
  });
};
