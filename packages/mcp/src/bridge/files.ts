import { readFileSync, statSync } from "node:fs";
import { MIN_SECRET_BYTES, trimText } from "@clawsentry/auth-context";
import { isObject } from "@clawsentry/common";
import { expandVariables, jsonSyntaxProblem, tidyKeys } from "@clawsentry/common/config";
import { type Environment, type McpServerConfig, parseMcpServer } from "../config.js";
import { type BridgeContext, parseBridgeContext } from "./context.js";
import type { BridgeFiles } from "./hosts.js";

export interface BridgeSettings {
  config: McpServerConfig;
  context: BridgeContext;
  secret: string;
}

const USED_KEYS =
  /^(type|command|args|cwd|env|url|headers|protocolMode|toolTimeout|taskTimeout|targetService|authorizationAudience)$/;
const OTHERS_MAY_USE = 0o077;
const ANYONE_MAY_WRITE = 0o002;

function readPrivate(path: string, refusedBits: number, warn: (message: string) => void): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new Error(`There is no file ${path}.`);
  const mode = process.platform === "win32" || !stats.isFile() ? 0 : stats.mode;
  const advice = `${path} is open to other users. Run chmod 600 on it.`;
  if (mode & refusedBits) throw new Error(advice);
  if (mode & OTHERS_MAY_USE) warn(advice);
  return new TextDecoder().decode(readFileSync(path));
}

function readObject(path: string, warn: (message: string) => void) {
  const text = readPrivate(path, ANYONE_MAY_WRITE, warn);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Error(`${path}: ${jsonSyntaxProblem(text, error)}`);
  }
  if (!isObject(json)) throw new Error(`${path} must hold one JSON object.`);
  return json;
}

export function readBridgeFiles(
  files: BridgeFiles,
  env: Environment,
  warn: (message: string) => void,
): BridgeSettings {
  const secret = trimText(readPrivate(files.secretFile, OTHERS_MAY_USE, warn));
  if (Buffer.byteLength(secret) < MIN_SECRET_BYTES) {
    throw new Error(`${files.secretFile} must hold a secret of at least ${MIN_SECRET_BYTES} bytes.`);
  }
  const written = { protocolMode: "legacy", toolTimeout: 900, ...tidyKeys(readObject(files.config, warn)) };
  const unused = Object.keys(written).filter((key) => !USED_KEYS.test(key));
  if (unused.length > 0) warn(`The bridge does not use these keys of ${files.config}: ${unused.join(", ")}`);
  const config = parseMcpServer(expandVariables(written, env, ["config"]), "config");
  for (const key of ["targetService", "authorizationAudience"] as const) {
    if (!config[key]) throw new Error(`config.${key}: required`);
  }
  return { config, context: parseBridgeContext(readObject(files.context, warn)), secret };
}
