import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isObject, parseJson } from "@clawsentry/common";
import { sha256 } from "@clawsentry/common/crypto";
import { writePrivate } from "@clawsentry/common/files";
import type { StoredOAuthClientInformation, StoredOAuthTokens } from "@modelcontextprotocol/client";

interface Login {
  client?: StoredOAuthClientInformation;
  /** The port that `client` was registered to be sent back to. */
  port?: number;
  tokens?: StoredOAuthTokens;
}

export type LoginFile = ReturnType<typeof loginFile>;

/** One server's login. It is read at each use, since another process may have refreshed its tokens. */
export function loginFile(folder: string, server: URL) {
  const file = join(folder, `${sha256(server.href).slice(0, 32)}.json`);

  function read(): Login {
    const login = existsSync(file) && parseJson(readFileSync(file, "utf8"));
    return isObject(login) ? login : {};
  }

  return {
    read,
    change(changes: Login): void {
      writePrivate(file, JSON.stringify({ ...read(), ...changes, server: server.origin }));
    },
  };
}
