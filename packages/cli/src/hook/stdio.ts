import { StringDecoder } from "node:string_decoder";
import {
  guessAdapter,
  type HarnessOptions,
  MAX_HARNESS_DEADLINE_MS,
  refusingHarness,
  runHarness,
  runHook,
} from "@clawsentry/hooks";
import type { Config } from "../config/read.js";
import type { Runtime } from "../resident/installation.js";
import { withoutOtherGateway } from "../team/managed.js";
import { diagnostics, hookOptions, introductionOf, openGateway } from "./judges.js";
import { openOwnJudge } from "./own-judge.js";

const say = (message: string) => void process.stderr.write(`clawsentry-harness: ${message}\n`);

function refusing(problem: Error): HarnessOptions {
  say(problem.message);
  process.exitCode = 2;
  return refusingHarness(problem, say);
}

function working(
  config: Config,
  runtime: Runtime,
  unwaited: boolean,
): HarnessOptions & { close(): Promise<unknown> } {
  const { settings, environment } = config;
  const record = diagnostics(config);
  const log = (message: string) => {
    say(message);
    record?.(message);
  };
  const switches = [
    ...["CS_ENABLED", "CS_PROJECT_ENABLED"].filter((name) => environment[name]),
    ...(unwaited ? ["--async"] : []),
  ];
  if (switches.length > 0)
    log(`${switches.join(", ")}: not supported. Every call is judged, and waited for.`);
  const deadlineMs = Math.min(settings.A3S_GATEWAY_DEFAULT_DEADLINE_MS, MAX_HARNESS_DEADLINE_MS);
  if (deadlineMs < settings.A3S_GATEWAY_DEFAULT_DEADLINE_MS) {
    log(`The deadline is cut to ${deadlineMs} ms, since a3s-code runs a call after 10 s without an answer.`);
  }
  const hooks = hookOptions(config, runtime);
  // The gateway may have used up the deadline, so the fallback asks no model.
  const local = openOwnJudge(
    { ...config, settings: { ...settings, CS_LLM_PROVIDER: undefined } },
    runtime,
    deadlineMs,
  );
  return {
    gateway: openGateway(config, {
      deadlineMs,
      caller: "harness",
      introduction: introductionOf(config, runtime),
    }),
    local: local.offline,
    close: () => Promise.all([local.close(), hooks.close()]),
    judgesShell: settings.CS_FALLBACK === "local",
    defaults: {
      sessionId: settings.A3S_GATEWAY_DEFAULT_SESSION_ID,
      agentId: settings.A3S_GATEWAY_DEFAULT_AGENT_ID,
    },
    home: config.paths.home,
    async answerHook(payload) {
      const { stdout, stderr, exitCode } = await runHook(
        guessAdapter(payload),
        JSON.stringify(payload),
        hooks,
      );
      process.stderr.write(stderr);
      if (exitCode !== 0) process.exitCode = exitCode;
      return stdout;
    },
    log,
  };
}

/** Speaks AHP on stdin and stdout until the agent closes either. */
export async function serveHarness(
  config: Config | Error,
  runtime: Runtime,
  { alreadyRead, unwaited }: { alreadyRead?: Buffer; unwaited: boolean },
): Promise<void> {
  async function* input(): AsyncGenerator<string> {
    const decoder = new StringDecoder();
    if (alreadyRead) yield decoder.write(alreadyRead);
    for await (const chunk of process.stdin) yield decoder.write(chunk);
  }
  process.stdout.on("error", () => process.exit(0));
  process.stderr.on("error", () => {});
  if (process.stdin.isTTY) say("waiting for AHP on stdin. An agent starts this program; see --help.");
  const write = (text: string) => process.stdout.write(text);
  if (config instanceof Error) return runHarness(input(), write, refusing(config));
  const options = working(withoutOtherGateway(config), runtime, unwaited);
  await runHarness(input(), write, options).finally(options.close);
}
