import { statSync } from "node:fs";
import { join } from "node:path";

/** The copy of ClawSentry that a client belongs to. */
export interface Runtime {
  /** Where the built files are. */
  folder: string;
  /** The Node that its database addon was built for. */
  node: string;
  /** The client is a plugin in another program, which may be unable to load that addon. */
  plugin?: boolean;
}

/** Changes with any install, upgrade or build. A copy that is gone counts as the newest. */
export function installedAt(folder: string): number {
  const changedAt = (name: string) =>
    statSync(join(folder, name), { throwIfNoEntry: false })?.ctimeMs ?? Number.MAX_SAFE_INTEGER;
  return Math.max(changedAt("../package.json"), changedAt("clawsentry-harness.cjs"));
}
