import { join } from "node:path";
import { newToken } from "@clawsentry/common/crypto";
import { readText, writePrivate } from "@clawsentry/common/files";
import { withLock } from "@clawsentry/common/lock";
import type { Setup } from "../config.js";

/** The key for a config that has no `api.apiKey`, made on first use. Any user of this machine can reach loopback. */
export async function generatedApiKey({ privateDir }: Setup): Promise<string> {
  const file = join(privateDir, "api-key");
  const stored = () => readText(file)?.trim();
  const create = () => {
    const key = newToken();
    writePrivate(file, key);
    return key;
  };
  return stored() || withLock(`${file}.lock`, () => stored() || create());
}
