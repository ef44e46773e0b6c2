import { closeSync, constants, existsSync, openSync, readFileSync } from "node:fs";
import { resolveConfigPath } from "@clawsentry/agent/config";
import { isWithin } from "@clawsentry/common/files";
import type { Setup } from "./config.js";
import { closedPlaces, sharedSkills } from "./places.js";
import { realPath } from "./real-path.js";

// The agent opens its persona, memory and Skills by itself, outside the sandbox. A sandboxed command could make
// one of them a link to what it cannot reach, so such a link is followed only to where the sandbox goes too.

export const ownerIsSandboxed = ({ config }: Setup) =>
  config.tools.exec.sandbox !== undefined && process.platform === "linux";

/** Throws unless the owner's sandbox could use `target`, the real path of `file`, in that way. */
export function checkLink(setup: Setup, file: string, use: "read" | "write", target = realPath(file)): void {
  const { workspace, config, configFile, home } = setup;
  const { sandboxRoBinds, sandboxRwBinds } = config.tools.exec;
  const binds = [...sandboxRwBinds, ...(use === "read" ? sandboxRoBinds : [])];
  const open = [
    workspace,
    ...binds.map((path) => realPath(resolveConfigPath(path, configFile, home))),
    ...(use === "read" ? sharedSkills(setup) : []),
  ];
  const holds = (place: string) => isWithin(target, place);
  if (target === file || (open.some(holds) && !closedPlaces(setup).some(([place]) => holds(place)))) return;
  const key = use === "read" ? "sandboxRoBinds" : "sandboxRwBinds";
  throw new Error(
    `${file} is a link that leads out of the sandbox. Remove it, or add its target to tools.exec.${key}`,
  );
}

/** The bytes of a persona, memory or Skill file. */
export function readOwnFile(setup: Setup, file: string): Buffer {
  if (!ownerIsSandboxed(setup)) return readFileSync(file);
  const descriptor = openSync(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    // What was opened is checked, since a running command may change the link at any moment.
    if (isWithin(file, setup.workspace))
      checkLink(setup, file, "read", realPath(`/proc/self/fd/${descriptor}`));
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export const readOwnText = (setup: Setup, file: string) =>
  existsSync(file) ? new TextDecoder().decode(readOwnFile(setup, file)) : "";
