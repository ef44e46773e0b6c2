import { Option } from "commander";
import {
  addOperatorFlags,
  findJudge,
  type OperatorFlags,
  operatorConfig,
  operatorName,
} from "../operator/connect.js";
import type { Define } from "../program/app.js";
import { lookOf, stopOnSignal } from "../terminal/process.js";
import { type WatchOptions, watch } from "../watch/index.js";

type Shown = "filter" | "session" | "minRisk" | "priorityOnly" | "json" | "verbose" | "compact" | "emoji";
type Flags = OperatorFlags & Pick<WatchOptions, Shown> & { interactive?: boolean; color: boolean };

export const define: Define = (command, app) => {
  command
    .option("-i, --interactive", "answer approvals: A allows, D denies, S skips")
    .option("--filter <types>", "only these event types, such as decision,alert")
    .option("--session <id>", "only this session")
    .addOption(
      new Option("--min-risk <level>", "only this risk and above").choices([
        "low",
        "medium",
        "high",
        "critical",
      ]),
    )
    .option("--priority-only", "only what was stopped, and alerts")
    .option("-v, --verbose", "every event, with whole commands and their effects")
    .option("--compact", "one line for each event")
    .option("--json", "one JSON object on each line")
    .option("--no-color", "print no colours")
    .option("--no-emoji", "print no symbols");
  addOperatorFlags(command).action(async (flags: Flags) => {
    const config = operatorConfig(app, flags);
    const stop = stopOnSignal();
    await watch({
      ...flags,
      locate: () => findJudge(config),
      output: process.stdout,
      look: lookOf(config, flags.color),
      signal: stop.signal,
      onStatus: console.error,
      interactive: flags.interactive
        ? { input: process.stdin, by: operatorName(), onQuit: () => stop.abort() }
        : undefined,
    });
  });
};
