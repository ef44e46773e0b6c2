import { setTimeout as delay } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { createScratch, installHook, residentMb, residentsUnder } from "@clawsentry/testing";
import { readShellCalls } from "../calls.js";
import { session } from "../hook-session.js";
import { bareNode, race } from "../measure.js";
import type { Figure, Suite } from "../suite.js";

const ROUNDS = 80;
const PEER = fileURLToPath(new URL("bin/cc-safety-net.js", import.meta.resolve("cc-safety-net")));
/** Long enough for the judge's threads to end. */
const SETTLE_MS = 12_000;

/** The entries that `init` writes, with no gateway started by hand. */
export const run: Suite = async ({ commands }) => {
  const [usual, noCurl, alone] = [createScratch(), createScratch(), createScratch()];
  alone.env.CS_RESIDENT = "false";
  const calls = readShellCalls(commands);
  const inputs = Array.from(
    { length: ROUNDS },
    (_, n) => calls[Math.floor((n * calls.length) / ROUNDS)]?.input,
  );
  try {
    const withCurl = await installHook(usual);
    const withNode = await installHook(noCurl, { env: { PATH: noCurl.root } });
    const withNoJudge = await installHook(alone, { env: { PATH: alone.root } });
    await Promise.all([withCurl.send("SessionStart"), withNode.send("SessionStart")]);
    const peer = () => `'${process.execPath}' '${PEER}' hook --claude-code`;
    const medians = await race(ROUNDS, {
      node: () => bareNode(usual.env),
      both: session(withCurl.command, usual, inputs, ["PreToolUse", "PostToolUse"]),
      before: session(withNode.command, noCurl, inputs, ["PreToolUse"]),
      after: session(withNode.command, noCurl, inputs, ["PostToolUse"]),
      alone: session(withNoJudge.command, alone, inputs, ["PreToolUse"]),
      peer: session(peer, usual, inputs, ["PreToolUse"]),
    });
    const figure = (what: string, ms: number, atMost?: number): Figure => ({
      what,
      measured: `${ms.toFixed(1)} ms; \`node -e 0\` ${medians.node.toFixed(1)} ms`,
      ratio: ms / medians.node,
      target: atMost ? { atMost } : undefined,
    });
    await delay(SETTLE_MS);
    const idleMb = residentMb(residentsUnder(usual.root)[0]);
    return [
      figure("Both hooks of a tool call", medians.both, 1),
      figure("The hook before a call, through the Node client", medians.before, 1.45),
      figure("The hook after a call, through the Node client", medians.after, 1.45),
      figure("The hook before a call, with no resident judge", medians.alone),
      figure("cc-safety-net's one hook", medians.peer),
      {
        what: "The idle resident judge, to 70 MB",
        measured: `${idleMb.toFixed(0)} MB`,
        ratio: idleMb / 70,
        target: { atMost: 1 },
      },
    ];
  } finally {
    await Promise.all([usual.remove(), noCurl.remove(), alone.remove()]);
  }
};
