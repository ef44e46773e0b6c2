import { createRequire } from "node:module";
import type { Store } from "@clawsentry/store";
import type { Config } from "../config/read.js";
import { prepareStateDir } from "../state.js";
import { warn } from "../terminal/process.js";

/** npm builds the addon in an install script, which may have been turned off, or run under another Node. */
async function loadSqlite() {
  const require = createRequire(import.meta.url);
  const driver = require.resolve("better-sqlite3");
  try {
    new (require(driver))(":memory:").close();
  } catch (error) {
    const { shellWord } = await import("@clawsentry/hooks/setup");
    const folder = driver.slice(0, driver.lastIndexOf("node_modules"));
    const [cause] = (error as Error).message.split(/\.? Tried:|\n\s*(?:This version|Please)/);
    throw new Error(
      `The database addon cannot be loaded (${cause?.replace(/\s+/g, " ")}). Build it with: cd ${shellWord(folder)} && npm rebuild better-sqlite3 --ignore-scripts=false`,
    );
  }
  return (await import("@clawsentry/store/sqlite")).openSqliteStore;
}

export async function openStore({ settings, paths }: Config, retentionSeconds = 0): Promise<Store> {
  const options = { retentionSeconds, cachedSessions: settings.CS_TRAJECTORY_MAX_SESSIONS, onWarning: warn };
  const url = settings.CS_DATABASE_URL;
  const open = url ? (await import("@clawsentry/store/postgres")).openPostgresStore : await loadSqlite();
  prepareStateDir(paths);
  return open(url ?? paths.database, options);
}
