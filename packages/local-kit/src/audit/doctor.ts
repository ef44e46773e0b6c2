import { accessSync, constants, readdirSync, statSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { readConfig, sharedConfigSchema } from "@clawsentry/agent/config";
import { messageOf } from "@clawsentry/common";
import { modelFromConfig } from "@clawsentry/models";
import { AgentConfig } from "../agent-config.js";
import { type ConfigChoice, type Kit, requireInstallation } from "../kit.js";
import { type Domain, type Plan, planFor } from "../plan.js";
import { probe } from "../run/probe.js";
import { runningServices, serverName } from "../run/services.js";
import { type Check, check, type Report, reportOf } from "./check.js";
import { auditInstallation } from "./installed.js";

const SQLITE_HEADER = "SQLite format 3\0";

async function isSqlite(path: string): Promise<boolean> {
  const file = await open(path);
  const { buffer, bytesRead } = await file
    .read(Buffer.alloc(SQLITE_HEADER.length))
    .finally(() => file.close());
  return bytesRead === 0 || buffer.toString() === SQLITE_HEADER;
}

/** The databases are the servers' own, so only their first bytes are read. */
async function databases({ data }: Domain): Promise<string> {
  accessSync(data, constants.R_OK | constants.W_OK);
  const files = readdirSync(data, { recursive: true, encoding: "utf8" })
    .filter((name) => /\.(db|sqlite3?)$/.test(name))
    .map((name) => join(data, name))
    .filter((path) => statSync(path).isFile());
  for (const path of files) if (!(await isSqlite(path))) throw new Error(`${path} is not a SQLite database`);
  return files.length === 0 ? `none yet in ${data}` : `${files.length} in ${data}`;
}

async function provider({ env }: Kit, configFile: string): Promise<string> {
  const { config } = await readConfig(sharedConfigSchema, configFile, env);
  const model = modelFromConfig({ ...config, defaults: config.agents.defaults });
  return `${model.id} from ${model.provider}`;
}

function answering(kit: Kit, { installation }: Plan, domain: Domain): Promise<Check> {
  const name = `mcp:${domain.name}`;
  if (
    domain.transport !== "stdio" &&
    !runningServices(kit).some((service) => service.name === serverName(domain))
  ) {
    return Promise.resolve({ name, ok: false, required: false, detail: "not started" });
  }
  return check(name, async () => {
    const tools = await probe(new AgentConfig(installation.config).server(domain.name, kit.env));
    return `${tools} tools, and a signed call was accepted`;
  });
}

/** Audits the installation, then asks each server that can be reached for a signed call. */
export async function doctor(kit: Kit, choice?: ConfigChoice): Promise<Report> {
  let plan: Plan;
  let audit: Check[];
  try {
    plan = planFor(kit, requireInstallation(kit, choice));
    audit = await auditInstallation(kit, plan);
  } catch (error) {
    return reportOf([], [{ name: "installation", ok: false, required: true, detail: messageOf(error) }]);
  }
  const { installation, domains } = plan;
  // Code that is not the locked code is never started.
  const sound = audit.every(({ name, ok }) => ok || name.startsWith("skills:"));
  const live = await Promise.all([
    ...domains.map((domain) => check(`database:${domain.name}`, () => databases(domain))),
    ...(sound ? domains.map((domain) => answering(kit, plan, domain)) : []),
    check("provider", () => provider(kit, installation.config), false),
  ]);
  return reportOf(installation.modes, [...audit, ...live]);
}
