import type { CommandEntry } from "../program/app.js";

/** Under `clawsentry agent`, and at the top of `sagasmith-agent-local`. */
export const AGENT_COMMANDS: CommandEntry[] = [
  {
    name: "onboard",
    group: "Set up",
    summary: "Create the config and the workspace",
    load: () => import("./onboard.js"),
  },
  {
    name: "status",
    group: "Set up",
    summary: "Check the config, and show what is set up",
    load: () => import("./status.js"),
  },
  {
    name: "serve",
    aliases: ["gateway"],
    group: "Host",
    summary: "Run the API, the chat page, the channels and scheduled jobs",
    load: () => import("./serve.js"),
  },
  {
    name: "pairing",
    group: "Operate",
    summary: "Let a chat's sender in, or shut them out",
    load: () => import("./pairing.js"),
  },
];
