import { spawn } from "node:child_process";
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { listOrEmpty, messageOf } from "@clawsentry/common";
import { findProgram } from "../../install/plan.js";
import { type Checkup, fail, type Installation, type Remark, warn } from "../finding.js";
import { inProject, settingsIn, turnedOff } from "./settings.js";

/** It obeys Claude Code's project settings as well as its own. */
const PROJECT_SETTINGS = [".github/copilot", ".claude"].flatMap((folder) => [
  `${folder}/settings.json`,
  `${folder}/settings.local.json`,
]);

interface CopilotHook {
  hookType: string;
  source: string;
  enabled: boolean;
}

/** The hooks that Copilot itself finds, from one request to its JSON-RPC server. */
async function discoverHooks(checkup: Checkup): Promise<CopilotHook[]> {
  const program = findProgram("copilot", checkup);
  if (!program) throw new Error("copilot is not on the PATH");
  const child = spawn(program, ["--headless", "--stdio", "--no-auto-update"], {
    cwd: checkup.home,
    env: checkup.environment,
    stdio: ["pipe", "pipe", "ignore"],
    timeout: 30_000,
  });
  const params = { projectPaths: [checkup.project] };
  const request = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "hooks.discover", params });
  child.on("error", () => {});
  child.stdin.on("error", () => {}).write(`Content-Length: ${Buffer.byteLength(request)}\r\n\r\n${request}`);
  try {
    let received = Buffer.alloc(0);
    for await (const chunk of child.stdout) {
      received = Buffer.concat([received, chunk]);
      const [header, length] = /^Content-Length: (\d+)\r\n\r\n/.exec(received.toString()) ?? [];
      if (!header || received.length < header.length + Number(length)) continue;
      const reply = JSON.parse(received.subarray(header.length, header.length + Number(length)).toString());
      if (reply.result) return reply.result.hooks;
      break;
    }
    throw new Error("Copilot did not list its hooks");
  } finally {
    child.stdin.end();
    child.kill();
  }
}

/** `disabledHooks` holds hashes that only Copilot can match to its hooks. */
async function checkDisabledHooks(
  checkup: Checkup,
  path: string,
  installed: Installation[],
): Promise<Remark[]> {
  if (listOrEmpty(settingsIn(path).disabledHooks).length === 0) return [];
  try {
    const isOff = (await discoverHooks(checkup)).some(
      ({ hookType, source, enabled }) =>
        hookType === "preToolUse" && !enabled && installed.some((each) => each.path.endsWith(source)),
    );
    return isOff ? [turnedOff(path, '"disabledHooks"')] : [];
  } catch (error) {
    return [warn(`Could not ask whether "disabledHooks" in ${path} names the hook: ${messageOf(error)}.`)];
  }
}

function isTrusted({ project, environment }: Checkup, folder: string): boolean {
  const trusted = listOrEmpty(settingsIn(join(folder, "config.json")).trustedFolders);
  const within = (path: unknown) =>
    typeof path === "string" &&
    [project, realpathSync(project)].some((each) => `${each}/`.startsWith(join(path, "/")));
  return environment.COPILOT_ALLOW_ALL === "true" || trusted.some(within);
}

export async function copilotCli(
  checkup: Checkup,
  folder: string,
  installed: Installation[],
): Promise<Remark[]> {
  const user = join(folder, "settings.json");
  const remarks = [user, ...inProject(checkup, ...PROJECT_SETTINGS), ...installed.map(({ path }) => path)]
    .filter((path) => settingsIn(path).disableAllHooks === true)
    .map((path) => turnedOff(path, '"disableAllHooks"'));
  if (installed.every(({ scope }) => scope === "project") && !isTrusted(checkup, folder)) {
    remarks.push(
      fail(
        "Copilot does not trust this folder, so it loads none of the project's hooks.",
        "Start copilot here and trust the folder for good, or run: clawsentry init copilot-cli",
      ),
    );
  }
  return remarks.length > 0 ? remarks : checkDisabledHooks(checkup, user, installed);
}
