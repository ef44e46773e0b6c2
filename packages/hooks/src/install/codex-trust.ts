import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { withDeadline } from "../judge.js";
import { isOurCommand } from "./command.js";
import { findProgram, type Machine } from "./plan.js";

/** One of our entries, as Codex itself sees it. */
export interface CodexHook {
  key: string;
  eventName: string;
  command: string;
  sourcePath: string;
  enabled: boolean;
  currentHash: string;
  trustStatus: string;
}

type Ask = <Result>(method: string, params: object) => Promise<Result>;

/** Runs `codex app-server` for the length of `work`. Undefined when Codex is not on the PATH. */
async function withCodex<Result>(machine: Machine, work: (ask: Ask) => Promise<Result>) {
  const program = findProgram("codex", machine);
  if (!program) return undefined;
  const child = spawn(program, ["app-server"], {
    cwd: machine.home,
    env: machine.environment,
    stdio: ["pipe", "pipe", "ignore"],
  });
  const ended = new Promise((resolve) => child.on("close", resolve).on("error", resolve));
  child.stdin.on("error", () => {});
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  let lastId = 0;
  const ask: Ask = async (method, params) => {
    const id = ++lastId;
    child.stdin.write(`${JSON.stringify({ id, method, params })}\n`);
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const reply = JSON.parse(line.value);
      if (reply.id !== id || reply.method) continue;
      if (reply.error) throw new Error(`Codex answered: ${reply.error.message}`);
      return reply.result;
    }
    throw new Error("Codex ended without an answer");
  };
  const session = async () => {
    await ask("initialize", { clientInfo: { name: "clawsentry", version: "1" } });
    child.stdin.write('{"method":"initialized"}\n');
    return work(ask);
  };
  try {
    return await withDeadline(session(), 30_000, "Codex did not answer");
  } finally {
    child.stdin.end();
    await withDeadline(ended, 2000, "").catch(() => child.kill());
  }
}

async function ourHooks(ask: Ask, project: string): Promise<CodexHook[]> {
  const { data } = await ask<{ data: { hooks: CodexHook[] }[] }>("hooks/list", { cwds: [project] });
  return data.flatMap(({ hooks }) => hooks).filter(({ command }) => isOurCommand(command));
}

export function listCodexHooks(machine: Machine, project: string): Promise<CodexHook[] | undefined> {
  return withCodex(machine, (ask) => ourHooks(ask, project));
}

/**
 * Codex silently skips an entry until it is trusted. This has Codex record trust in the hooks that
 * `chosen` picks, and returns how many those were.
 */
export function trustCodexHooks(machine: Machine, project: string, chosen: (hook: CodexHook) => boolean) {
  return withCodex(machine, async (ask) => {
    const hooks = (await ourHooks(ask, project)).filter(chosen);
    const untrusted = hooks.filter(({ trustStatus }) => trustStatus !== "trusted");
    const value = Object.fromEntries(
      untrusted.map(({ key, currentHash }) => [key, { trusted_hash: currentHash }]),
    );
    if (untrusted.length > 0) {
      await ask("config/batchWrite", { edits: [{ keyPath: "hooks.state", mergeStrategy: "upsert", value }] });
    }
    return hooks.length;
  });
}
