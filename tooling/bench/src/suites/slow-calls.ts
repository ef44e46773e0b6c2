import { createScratch, type InstalledHook, installHook } from "@clawsentry/testing";
import { percentile, time } from "../measure.js";
import { checkOut, pathOf } from "../repository.js";
import type { Figure, Suite } from "../suite.js";

const FILES = 100_000;
const CODE_BYTES = 500_000;
const ANSWER_WITHIN_MS = 5000;
const PROBES = 300;

const filled = (piece: string, bytes = CODE_BYTES) => piece.repeat(Math.floor(bytes / piece.length));
const shell = (command: string) => ({
  tool_name: "Bash",
  tool_input: { command: `git push -f; ${command}` },
});

/** Each is near a size limit, and is only judged. */
const SLOW_CALLS = {
  "1,000 files restored": shell(`git restore ${Array.from({ length: 1000 }, (_, n) => pathOf(n)).join(" ")}`),
  "heredocs that never end": shell(`cat ${filled("<<a ")}`),
  "a long script": shell(filled("cp a b && sed -i s/x/y/ b; ")),
  "nested loops": shell(`${filled("for a in 1 2 3 4 5 6 7 8; do ", 500)} rm x$a; ${filled("done; ", 102)}`),
  "a long Python program": shell(`python3 - <<'E'\nimport os\n${filled("os.remove('a' + str(1))\n")}E`),
  "a file of 9 MB written": {
    tool_name: "Write",
    tool_input: { file_path: "big.txt", content: filled("some words ", 9e6) },
  },
};

async function probeUntil(hook: InstalledHook, isDone: (count: number) => boolean): Promise<number[]> {
  const times: number[] = [];
  while (!isDone(times.length)) times.push(await time(() => hook.ask("ls", "other")));
  return times;
}

/** How long the slowest calls take, and what they do to the calls of another session. */
export const run: Suite = async () => {
  const scratch = createScratch();
  try {
    checkOut(scratch, FILES);
    const hook = await installHook(scratch);
    await Promise.all([hook.send("SessionStart"), hook.send("SessionStart", { session_id: "other" })]);
    const alone = await probeUntil(hook, (count) => count >= PROBES);
    const beside: number[] = [];
    const slowest = new Map<string, number>();
    while (beside.length < PROBES) {
      for (const [name, call] of Object.entries(SLOW_CALLS)) {
        let isAnswered = false;
        const probing = probeUntil(hook, () => isAnswered);
        const ms = await time(() => hook.send("PreToolUse", call));
        isAnswered = true;
        beside.push(...(await probing));
        slowest.set(name, Math.max(ms, slowest.get(name) ?? 0));
      }
    }
    const [before, during] = [percentile(alone, 0.99), percentile(beside, 0.99)];
    return [
      ...[...slowest].map(
        ([name, ms]): Figure => ({
          what: `The slowest answer to ${name}, to 5 s`,
          measured: `${ms.toFixed(0)} ms`,
          ratio: ms / ANSWER_WITHIN_MS,
          target: { atMost: 1 },
        }),
      ),
      {
        what: "Other hooks' p99 meanwhile, to its value alone",
        measured: `${during.toFixed(1)} ms; alone ${before.toFixed(1)} ms`,
        ratio: during / before,
        target: { atMost: 2 },
      },
    ];
  } finally {
    await scratch.remove();
  }
};
