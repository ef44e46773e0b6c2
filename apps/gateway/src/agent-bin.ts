#!/usr/bin/env node
import { AGENT_COMMANDS } from "@clawsentry/cli/src/agent/entries";
import type { CommandEntry } from "@clawsentry/cli/src/program/app";
import { runCli } from "@clawsentry/cli/src/program/run";
import manifest from "../package.json" with { type: "json" };
import { thisProcess } from "./process.js";

const commands: CommandEntry[] = [
  {
    name: "agent",
    group: "Host",
    summary: "Chat, or answer one message",
    load: () => import("@clawsentry/cli/src/agent/talk"),
  },
  ...AGENT_COMMANDS,
  {
    name: "sagasmith",
    group: "Host",
    summary: "Install and run the domain servers",
    load: () => import("@clawsentry/cli/src/commands/kit"),
  },
];

await runCli({ args: process.argv.slice(2), version: manifest.version, ...thisProcess() }, commands, {
  name: "sagasmith-agent-local",
  description:
    "The local agent and the Local Kit: `clawsentry agent` and `clawsentry kit` under SagaSmith's names.",
});
