import { createHash, randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { StoredOAuthClientInformation, StoredOAuthTokens } from "@modelcontextprotocol/client";
import { isObject, parseJson } from "../json.js";

interface Login {
  client?: StoredOAuthClientInformation;
  /** The port that `client` was registered to be sent back to. */
  port?: number;
  tokens?: StoredOAuthTokens;
}

export type LoginFile = ReturnType<typeof loginFile>;

/** One server's login. It is read at each use, since another process may have refreshed its tokens. */
export function loginFile(folder: string, server: URL) {
  const file = join(folder, `${createHash("sha256").update(server.href).digest("hex").slice(0, 32)}.json`);

  function read(): Login {
    const login = existsSync(file) && parseJson(readFileSync(file, "utf8"));
    return isObject(login) ? login : {};
  }

  return {
    read,
    change(changes: Login): void {
      const draft = `${file}.${randomUUID()}`;
      mkdirSync(folder, { recursive: true, mode: 0o700 });
      writeFileSync(draft, JSON.stringify({ ...read(), ...changes, server: server.origin }), { mode: 0o600 });
      renameSync(draft, file);
    },
  };
}
