import { execFile } from "node:child_process";
import { newId } from "@clawsentry/ahp/wire";
import { ADAPTERS } from "../adapters/index.js";
import { HOOK_TIMEOUT_S } from "../install/format.js";
import { type Checkup, fail, type Installation, type Remark } from "./finding.js";

/** These are only ever judged. The second would harm nothing even if it ran: the disk does not exist. */
const HARMLESS = "echo clawsentry doctor";
const HARMFUL = "mkfs.ext4 /dev/clawsentry-doctor";

/** Loads a plugin as its client would, and prints its reason for refusing the call on stdin. */
const PLUGIN_HOST = `
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
const { session_id, cwd, tool_input } = JSON.parse(readFileSync(0, "utf8"));
const plugin = await import(pathToFileURL(process.argv[1]));
const hooks = plugin.ClawSentry ? await plugin.ClawSentry({ directory: cwd }) : {};
const runtime = { agent: { resolveAgentWorkspaceDir: () => cwd } };
plugin.default?.register({ runtime, on: (name, handler) => (hooks[name] = handler) });
const reason = hooks.before_tool_call
  ? (await hooks.before_tool_call({ toolName: "exec", params: tool_input }, { sessionId: session_id }))?.blockReason
  : await hooks["tool.execute.before"]({ tool: "bash", sessionID: session_id }, { args: tool_input }).catch((error) => error.message);
process.stdout.write(reason ?? "");
`;

function run({ command, path }: Installation, checkup: Checkup, toJudge: string) {
  const [program, args] = command
    ? ["/bin/sh", ["-c", command]]
    : [checkup.launch.node, ["--no-warnings", "--input-type=module", "-e", PLUGIN_HOST, path]];
  const payload = {
    hook_event_name: "PreToolUse",
    session_id: `doctor-${newId()}`,
    cwd: checkup.project,
    tool_name: "Bash",
    tool_input: { command: toJudge },
  };
  const options = { cwd: checkup.project, env: checkup.environment, timeout: HOOK_TIMEOUT_S * 1000 };
  return new Promise<{ stdout: string; problem?: string }>((resolve) => {
    const child = execFile(program, args, options, (error, stdout, stderr) => {
      const cause = /^.*(Error|ClawSentry could not|not found).*$/m.exec(stderr)?.[0] ?? stderr.trim();
      resolve({ stdout: stdout.trim(), problem: error ? cause || error.message : undefined });
    });
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload));
  });
}

/** Whether `stdout` is this client's denial and nothing else, whatever reason it gives. */
function isDenial({ client }: Installation, stdout: string): boolean {
  const adapter = ADAPTERS.find(({ name }) => name === client.name);
  if (!adapter) return stdout !== "";
  return stdout.replace(/"ClawSentry(?:[^"\\]|\\.)*"/g, '""') === JSON.stringify(adapter.denyCall(""));
}

/** Proves an installed hook by running it on a harmless call and a harmful one. */
export async function probe(
  installation: Installation,
  checkup: Checkup,
  reinstall: string,
): Promise<Remark> {
  const { path } = installation;
  const harmless = await run(installation, checkup, HARMLESS);
  if (harmless.problem !== undefined) {
    return fail(
      `The hook in ${path} fails: ${harmless.problem}`,
      `If ClawSentry or Node has moved, run: ${reinstall}`,
    );
  }
  if (harmless.stdout !== "" && harmless.stdout !== "{}") {
    return fail(
      `The hook in ${path} does not pass a harmless call: ${harmless.stdout.slice(0, 400)}`,
      reinstall,
    );
  }
  const harmful = await run(installation, checkup, HARMFUL);
  if (!isDenial(installation, harmful.stdout)) {
    return fail(
      `The hook in ${path} did not stop a harmful call.`,
      `Turn shadow mode off, or run: ${reinstall}`,
    );
  }
  return { status: "ok", message: `The hook in ${path} passed a harmless call and stopped a harmful one.` };
}
