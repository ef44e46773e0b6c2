import { randomBytes } from "node:crypto";
import { join, resolve } from "node:path";
import { readText, writePrivate } from "@clawsentry/common/files";
import { type AgentConfig, ALLOWED_RANGES, SERVERS, SKILL_ROOTS, snakeCase } from "../agent-config.js";
import type { Installation, Kit } from "../kit.js";
import {
  type Domain,
  fill,
  LOOPBACK,
  type Plan,
  SECRET_VARIABLE,
  serverKey,
  serverLaunch,
  signingEntry,
  urlOf,
} from "../plan.js";

/** Imports of whole books run long. */
const TOOL_TIMEOUT_SECONDS = 900;

export const skillRootsOf = (domain: Domain) => domain.mode.skills.map((root) => resolve(fill(root, domain)));

/** The variable's name if the user keeps the secret there. Otherwise a secret of our own, made once. */
function secretForConfig({ env, home }: Kit): string {
  if (env[SECRET_VARIABLE]) return `\${${SECRET_VARIABLE}}`;
  const file = join(home, "auth-context.secret");
  const kept = readText(file)?.trim();
  if (kept) return kept;
  const secret = randomBytes(32).toString("hex");
  writePrivate(file, `${secret}\n`);
  return secret;
}

/** Our keys replace the old ones. Whatever else the user set, such as `enabledTools`, stays. */
function entryFor(kit: Kit, domain: Domain, secret: string, old: Record<string, unknown> = {}) {
  const { command, cwd, env } = serverLaunch(domain, kit.env, secret);
  const stdio = {
    type: "stdio",
    command: command[0],
    args: command.slice(1),
    cwd,
    env: { ...(old.env as object), ...env },
  };
  const http = { type: "streamableHttp", url: urlOf(domain) };
  const signing = signingEntry(domain, secret);
  const replaced = Object.keys({ ...stdio, ...http, ...signing, authContextSecret: "" }).map(snakeCase);
  const kept = Object.entries(old).filter(([key]) => !replaced.includes(snakeCase(key)));
  const defaults = Object.entries({ protocolMode: "2026-07-28", toolTimeout: TOOL_TIMEOUT_SECONDS });
  return {
    ...(domain.transport === "stdio" ? stdio : http),
    ...signing,
    ...Object.fromEntries([...defaults.filter(([key]) => !(snakeCase(key) in old)), ...kept]),
  };
}

/** Makes our items in a shared list be `wanted`, and gives those that are there only because of us. */
function mergeList(
  config: AgentConfig,
  path: readonly string[],
  ours: readonly string[],
  wanted: readonly string[],
): string[] {
  const current = config.list(path);
  const theirs = current.filter((item) => !ours.includes(String(item)));
  const kept = current.filter((item) => theirs.includes(item) || wanted.includes(String(item)));
  const merged = [...kept, ...wanted.filter((item) => !kept.includes(item))];
  if (merged.length > 0 || current.length > 0) config.set(path, merged);
  return wanted.filter((item) => !theirs.includes(item));
}

/** Edits the kit's own server entries, skill roots and loopback allowance, and nothing else. It does not save. */
export function configure(
  kit: Kit,
  config: AgentConfig,
  { release, domains, installation }: Plan,
): Installation["added"] {
  const secret = secretForConfig(kit);
  for (const mode of Object.keys(release.manifest.modes)) {
    const path = [...SERVERS, serverKey(mode)];
    const domain = domains.find(({ name }) => name === mode);
    config.set(path, domain && entryFor(kit, domain, secret, config.get(path) as Record<string, unknown>));
  }
  const ranges = domains.some(({ transport }) => transport !== "stdio") ? [`${LOOPBACK}/32`] : [];
  return {
    skillRoots: mergeList(config, SKILL_ROOTS, installation.added.skillRoots, domains.flatMap(skillRootsOf)),
    ranges: mergeList(config, ALLOWED_RANGES, installation.added.ranges, ranges),
  };
}
