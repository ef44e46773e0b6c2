import { ADAPTERS, findByName, hookFailure, opensAhp, readHookInput, runHook } from "@clawsentry/hooks";
import { type Config, readConfig, type ThisProcess } from "../config/read.js";
import type { Runtime } from "../resident/installation.js";
import { finish } from "./finish.js";
import { readFlags, usage } from "./flags.js";
import { hookOptions } from "./judges.js";
import type { Shortcut } from "./shortcut.js";
import { refuseProjectSettings } from "./steering.js";

/** A wrong flag or setting is kept as a value: the agent must hear a refusal, and not find its guard gone. */
function configure(args: readonly string[], started: ThisProcess) {
  const { flags, envFile, problem, ...rest } = readFlags(args);
  let config: Config | Error;
  try {
    if (problem) throw new Error(`${problem}; see clawsentry-harness --help`);
    config = readConfig(flags, envFile, started);
    if (flags.CS_FRAMEWORK === "gemini-cli") refuseProjectSettings(config);
  } catch (error) {
    config = error as Error;
  }
  const framework =
    flags.CS_FRAMEWORK ?? (config instanceof Error ? undefined : config.settings.CS_FRAMEWORK);
  const adapter = framework === undefined ? undefined : findByName(ADAPTERS, framework);
  if (flags.CS_FRAMEWORK && !adapter && !/^a3s/i.test(flags.CS_FRAMEWORK)) {
    const known = ["a3s-code", ...ADAPTERS.map(({ name }) => name)].join(", ");
    config = new Error(`--framework must be one of ${known}, not "${framework}"`);
  }
  return { ...rest, config, adapter };
}

/** `clawsentry-harness`. */
export async function runHarness(
  started: ThisProcess,
  args: readonly string[],
  runtime: Runtime,
  shortcut: Shortcut,
): Promise<void> {
  const { help, unwaited, config, adapter } = configure(args, started);
  if (help) return finish({ stdout: usage(), stderr: "", exitCode: 0 });
  const reading = shortcut.input ?? (adapter && readHookInput(process.stdin));
  const input = await reading?.catch((error) => finish(hookFailure(error, adapter)));
  const text = input?.toString() ?? "";
  // a3s-code passes no flag, so a `CS_FRAMEWORK` meant for another agent must not leave it unanswered.
  if (!adapter || opensAhp(text))
    return (await import("./stdio.js")).serveHarness(config, runtime, { alreadyRead: input, unwaited });
  if (config instanceof Error) return finish(hookFailure(config, adapter));
  const options = hookOptions(config, runtime, { adapter, launch: shortcut.launch });
  // The agent's own timeout has been running since this process began.
  const timeoutMs = Math.round(options.timeoutMs - process.uptime() * 1000);
  const result = await runHook(adapter, text, { ...options, timeoutMs });
  await options.close();
  return finish(result);
}
