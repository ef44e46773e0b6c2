import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEngine } from "@clawsentry/engine";
import { nodeDisk } from "@clawsentry/engine/node";
import { checkCommand } from "cc-safety-net/api";
import { readShellCalls } from "../calls.js";
import { percentile, race } from "../measure.js";
import type { Figure, Suite } from "../suite.js";

const PEER_SAMPLES = 1500;
const BLOCK = 250;

/** Inputs that grow, by how many times their unit is repeated. */
const GROWING: Record<string, (times: number) => string> = {
  "many commands": (times) => "cd src && grep -n TODO main.ts | head -3; cd ..\n".repeat(times),
  "one long heredoc": (times) =>
    `cat > notes.py <<'EOF'\n${"print('a line of an ordinary script')\n".repeat(times)}EOF`,
  "many operands": (times) =>
    `rm -f ${Array.from({ length: times }, (_, index) => `src/generated/part-${index}.ts`).join(" ")}`,
  "inline Python": (times) =>
    `python3 - <<'EOF'\nimport os\n${"print(os.path.join('src', 'a.py'))\n".repeat(times)}EOF`,
};

async function sample<Item>(
  items: readonly Item[],
  into: number[],
  work: (item: Item) => unknown,
): Promise<void> {
  for (const item of items) {
    const start = performance.now();
    await work(item);
    into.push((performance.now() - start) * 1000);
  }
}

async function againstPeer(commands: string, cwd: string): Promise<Figure[]> {
  const calls = readShellCalls(commands).map(({ tool, input }) => ({ tool, input, cwd }));
  const plain = createEngine();
  const full = createEngine({ disk: nodeDisk() });
  const sessions = calls.map(({ tool, input }, index) => ({
    tool,
    input,
    cwd,
    sessionId: `session-${Math.floor(index / 40)}`,
  }));
  const stride = Math.ceil(calls.length / PEER_SAMPLES);
  const peerCheck = ({ input }: (typeof calls)[number]) => checkCommand({ command: input.command, cwd });
  for (let warmed = 0; warmed < 20_000; warmed += calls.length) {
    const earlier = createEngine({ disk: nodeDisk() });
    await sample(calls, [], (call) => plain.evaluate(call));
    await sample(sessions, [], (call) => earlier.evaluate(call));
  }
  await sample(calls.slice(0, 200), [], peerCheck);

  const times = { plain: [], full: [], peer: [] };
  for (let start = 0; start < calls.length; start += BLOCK) {
    const block = calls.slice(start, start + BLOCK);
    await sample(block, times.plain, (call) => plain.evaluate(call));
    await sample(sessions.slice(start, start + BLOCK), times.full, (call) => full.evaluate(call));
    await sample(
      block.filter((_, index) => index % stride === 0),
      times.peer,
      peerCheck,
    );
  }
  const figure = (what: string, ours: number[], share: number, atLeast?: number): Figure => {
    const [own, peer] = [percentile(ours, share), percentile(times.peer, share)];
    const measured = `${own.toFixed(1)} µs; cc-safety-net ${peer.toFixed(0)} µs`;
    return { what, measured, ratio: peer / own, target: atLeast ? { atLeast } : undefined };
  };
  return [
    figure(`Engine, p50 of ${calls.length} commands`, times.plain, 0.5, 100),
    figure("Engine, p99", times.plain, 0.99, 20),
    figure("Engine with sessions and disk facts, p50", times.full, 0.5, 50),
    figure("Engine with sessions and disk facts, p99", times.full, 0.99, 20),
  ];
}

async function growth(): Promise<Figure[]> {
  const engine = createEngine();
  const figures: Figure[] = [];
  for (const [name, make] of Object.entries(GROWING)) {
    const judge = (command: string) => () =>
      engine.evaluate({ tool: "Bash", input: { command }, cwd: "/home/dev/project" });
    const { small, large } = await race(7, { small: judge(make(1000)), large: judge(make(10_000)) });
    const measured = `${large.toFixed(1)} ms for ${Math.round(make(10_000).length / 1000)} kB; ${small.toFixed(1)} ms for a tenth`;
    figures.push({ what: `Engine at ten times the size: ${name}`, measured, ratio: large / small });
  }
  return figures;
}

export const run: Suite = async ({ commands }) => {
  // The peer needs a working directory that exists, and looks for its settings in the home folder.
  const scratch = mkdtempSync(join(tmpdir(), "clawsentry-bench-"));
  const { HOME } = process.env;
  process.env.HOME = join(scratch, "home");
  try {
    return [...(await againstPeer(commands, scratch)), ...(await growth())];
  } finally {
    process.env.HOME = HOME;
    rmSync(scratch, { recursive: true });
  }
};
