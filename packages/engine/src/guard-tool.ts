import type { ToolCall } from "@clawsentry/effects";
import type { Decision } from "./decision.js";
import type { Engine, ScanResult } from "./engine-types.js";
import type { Grant } from "./grants/grant.js";

export interface GuardToolOptions extends Omit<ToolCall, "input" | "cwd"> {
  engine: Engine;
  /** Where the tool runs. */
  cwd: string;
  /** The tool's JSON Schema. A `dry_run` argument is believed only if it is there. */
  inputSchema?: { properties?: object };
  /** Asks a person about a deferred call. `true` allows it once. Without this, a defer is a refusal. */
  approve?(decision: Decision, call: ToolCall): boolean | Grant | Promise<boolean | Grant>;
  /** Hears of injected instructions or a secret in what the tool returned, and of work that it lost. */
  onFinding?(scan: ScanResult, call: ToolCall): void;
}

/** Its message is written for the model: what would be lost, and the safer way. */
export class ToolRefusedError extends Error {
  override readonly name = "ToolRefusedError";

  constructor(readonly decision: Decision) {
    const outcome = decision.verdict === "defer" ? "No person approved this call" : "This call was blocked";
    super(`${outcome}: ${decision.reason}${decision.safer ? `\n${decision.safer}` : ""}`);
  }
}

async function decide(
  call: ToolCall & { sessionId: string },
  { engine, approve, sessionId }: GuardToolOptions,
) {
  const decision = await engine.evaluate(call);
  if (decision.verdict !== "defer" || !decision.fingerprint) return decision;
  const answer = await approve?.(decision, call);
  // Anything else, such as the string "no", denies.
  const grant: Grant | undefined =
    answer === true
      ? { scope: "once", by: "user" }
      : typeof answer === "object" && answer?.scope
        ? answer
        : undefined;
  // With no session named, the next call may be another conversation's.
  const scope = sessionId === undefined ? "once" : grant?.scope;
  await engine.answer(call.sessionId, decision.fingerprint, grant && scope ? { ...grant, scope } : "deny");
  return grant ? engine.evaluate(call) : decision;
}

function textOf(output: unknown): string {
  if (typeof output === "string") return output;
  try {
    return JSON.stringify(output) ?? "";
  } catch {
    // The tool has run, so its result must reach the caller even if it is not JSON.
    return "";
  }
}

/**
 * Wraps a tool function, whose first argument is the model's input. A call that is not allowed never reaches
 * it, and rejects with a `ToolRefusedError`. What it returns is scanned.
 */
export function guardTool<Input, Rest extends unknown[], Output>(
  run: (input: Input, ...rest: Rest) => Output,
  options: GuardToolOptions,
): (input: Input, ...rest: Rest) => Promise<Awaited<Output>> {
  const { engine, tool, cwd, workspace, home, annotations, sessionId = "default", onFinding } = options;
  if (!tool || !cwd)
    throw new TypeError("guardTool needs the tool's name as `tool`, and its folder as `cwd`");
  const argumentNames = options.argumentNames ?? Object.keys(options.inputSchema?.properties ?? {});

  return async (given, ...rest): Promise<Awaited<Output>> => {
    // A copy, so that what runs is what was judged, whatever the caller does while a person is asked.
    const call = {
      tool,
      input: structuredClone(given),
      cwd,
      workspace,
      home,
      annotations,
      argumentNames,
      env: options.env,
      sessionId,
    };
    const decision = await decide(call, options);
    if (decision.verdict !== "allow" && decision.verdict !== "modify") throw new ToolRefusedError(decision);

    const input = decision.verdict === "modify" ? (decision.input as Input) : call.input;
    const output = await run(input, ...rest);
    const scan = await engine.observe({ kind: "output", call: { ...call, input }, text: textOf(output) });
    if (scan.tier !== "log_only" || scan.loss) onFinding?.(scan, call);
    return output;
  };
}
