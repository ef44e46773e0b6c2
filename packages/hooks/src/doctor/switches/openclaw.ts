import { execFile } from "node:child_process";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import type { Fields } from "@clawsentry/ahp/wire";
import { isObject, listOrEmpty, messageOf, objectOrEmpty } from "@clawsentry/common";
import { ALLOW_PROMPTS, linkInOpenClaw } from "../../install/openclaw-link.js";
import { findProgram } from "../../install/plan.js";
import { type Checkup, fail, type Installation, type Remark, warn } from "../finding.js";
import { settingsIn, turnedOff } from "./settings.js";

const NO_PROMPTS = "OpenClaw keeps your prompts from the plugin, so it cannot tell what you asked for.";

function switchIn({ enabled, allow, deny, entries }: Fields): string | undefined {
  if (enabled === false) return "plugins.enabled";
  if (listOrEmpty(deny).includes("clawsentry")) return "plugins.deny";
  if (listOrEmpty(allow).length > 0 && !listOrEmpty(allow).includes("clawsentry")) return "plugins.allow";
  return objectOrEmpty(objectOrEmpty(entries).clawsentry).enabled === false
    ? "plugins.entries.clawsentry.enabled"
    : undefined;
}

/** Has OpenClaw load the plugin. It exits with 1, and still prints JSON, for a plugin that it does not know. */
async function inspect(program: string, { home, environment }: Checkup): Promise<Fields> {
  const args = ["plugins", "inspect", "clawsentry", "--runtime", "--json"];
  const { stdout, stderr } = await promisify(execFile)(program, args, {
    cwd: home,
    env: environment,
    timeout: 120_000,
  }).catch((ended: { stdout: string; stderr: string }) => ended);
  if (!stdout.trimStart().startsWith("{"))
    throw new Error(stderr.trim().split("\n").at(-1) || "it printed nothing");
  return JSON.parse(stdout);
}

export async function openclaw(
  checkup: Checkup,
  folder: string,
  [installed]: Installation[],
): Promise<Remark[]> {
  const path = checkup.environment.OPENCLAW_CONFIG_PATH || join(folder, "openclaw.json");
  const settings = settingsIn(path);
  const thrown = switchIn(objectOrEmpty(settings.plugins));
  if (thrown) return [turnedOff(path, `"${thrown}"`)];

  const link = linkInOpenClaw(dirname(installed?.path ?? ""));
  try {
    const program = findProgram("openclaw", checkup);
    if (!program) throw new Error("openclaw is not on the PATH");
    const { plugin, error, typedHooks } = await inspect(program, checkup);
    const hooks = listOrEmpty(typedHooks).map((hook) => objectOrEmpty(hook).name);
    if (hooks.includes("before_tool_call"))
      return hooks.includes("before_prompt_build") ? [] : [warn(NO_PROMPTS, ALLOW_PROMPTS)];
    const [cause] = String(
      objectOrEmpty(plugin).error ?? objectOrEmpty(error).message ?? objectOrEmpty(plugin).status,
    ).split("\n");
    return [fail(`OpenClaw does not load the plugin: ${cause}`, link)];
  } catch (error) {
    if (isObject(objectOrEmpty(objectOrEmpty(settings.plugins).entries).clawsentry))
      return [warn(`Could not ask OpenClaw whether it loads the plugin: ${messageOf(error)}.`)];
    return [
      fail(`${path} does not list the plugin, and OpenClaw could not be asked: ${messageOf(error)}.`, link),
    ];
  }
}
