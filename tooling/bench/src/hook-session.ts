import { spawnSync } from "node:child_process";
import type { Scratch } from "@clawsentry/testing";

const OUTPUT = { stdout: "src/index.ts:12: export function main() {\n".repeat(50) };

/** Runs a hook's command for each of one session's calls, as a coding agent does. */
export function session(
  commandFor: (event: string) => string,
  scratch: Scratch,
  inputs: unknown[],
  events: string[],
) {
  const { env, workspace: cwd } = scratch;
  let turn = 0;
  return () => {
    const call = { session_id: "bench", cwd, tool_name: "Bash", tool_input: inputs[turn++ % inputs.length] };
    for (const event of events) {
      const result = event === "PostToolUse" ? OUTPUT : undefined;
      const input = JSON.stringify({ ...call, hook_event_name: event, tool_response: result });
      const { status, stderr } = spawnSync("/bin/sh", ["-c", commandFor(event)], { env, cwd, input });
      if (status !== 0 || stderr.length > 0) throw new Error(`A hook ended with ${status}: ${stderr}`);
    }
  };
}
