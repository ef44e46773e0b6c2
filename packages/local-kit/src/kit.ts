import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { withLock } from "@clawsentry/common/lock";
import type { Environment } from "@clawsentry/mcp/config";
import * as v from "valibot";
import { readChecked, writeJson } from "./files.js";

/** What every operation is handed. */
export interface Kit {
  /** The folder for the kit's state, data and logs. */
  home: string;
  /** For child processes, and for the variables that the manifest and the config name. */
  env: Environment;
  onProgress?: (line: string) => void;
  signal?: AbortSignal;
}

const TRANSPORTS = ["stdio", "streamable-http", "mixed"] as const;

const installationSchema = v.object({
  schema: v.literal("clawsentry.local-kit-installation/v1"),
  modes: v.array(v.string()),
  transport: v.picklist(TRANSPORTS),
  workbenches: v.boolean(),
  config: v.string(),
  sourceRoot: v.string(),
  manifest: v.optional(v.string()),
  lock: v.optional(v.string()),
  /** What the kit put into lists that it shares with the user, and so may take out again. */
  added: v.object({ skillRoots: v.array(v.string()), ranges: v.array(v.string()) }),
});
export type Installation = v.InferOutput<typeof installationSchema>;

const installationFile = ({ home }: Kit) => join(home, "installation.json");
export const logFile = ({ home }: Kit, name: string) => join(home, "logs", `${name}.log`);

export const findInstallation = (kit: Kit) => readChecked(installationSchema, installationFile(kit));
export const saveInstallation = (kit: Kit, installation: Installation) =>
  writeJson(installationFile(kit), installation);

export interface ConfigChoice {
  /** Another config.json than the one that was installed into. */
  config?: string;
}

export function requireInstallation(kit: Kit, { config }: ConfigChoice = {}): Installation {
  const installation = findInstallation(kit);
  if (installation) return { ...installation, config: config ?? installation.config };
  throw new Error(`No kit is installed in ${kit.home}. Run the kit's install command first.`);
}

/** Lets one command at a time change the kit. */
export async function exclusively<Result>(kit: Kit, work: (kit: Kit) => Promise<Result>): Promise<Result> {
  mkdirSync(join(kit.home, "logs"), { recursive: true, mode: 0o700 });
  const locked = (lost: AbortSignal) =>
    work({ ...kit, signal: AbortSignal.any(kit.signal ? [kit.signal, lost] : [lost]) });
  return withLock(join(kit.home, "kit.lock"), locked, 0).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "ELOCKED"
      ? new Error("Another kit command is at work. Try again when it has ended.")
      : error;
  });
}
