import { existsSync } from "node:fs";
import type { PermitLookup } from "@clawsentry/engine";
import type { Config } from "../config/read.js";

async function open(config: Config): Promise<PermitLookup> {
  const [{ openStore }, { permitsIn }] = await Promise.all([
    import("./store.js"),
    import("@clawsentry/supervisor"),
  ]);
  return permitsIn(await openStore(config));
}

/** The lasting grants in this machine's own database, which is opened only once a call is deferred. */
export function savedPermits(config: Config): PermitLookup | undefined {
  if (config.settings.CS_DATABASE_URL || !existsSync(config.paths.database)) return undefined;
  let opening: Promise<PermitLookup> | undefined;
  return async (hashes) => {
    opening ??= open(config);
    return (await opening)(hashes);
  };
}
