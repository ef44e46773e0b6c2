import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { createScratch, installHook, runCli, type Scratch } from "@clawsentry/testing";
import { session } from "../hook-session.js";
import { bareNode, race, time } from "../measure.js";
import { checkOut, pathOf } from "../repository.js";
import type { Figure, Suite } from "../suite.js";

const ROUNDS = 40;
const MB = 1_000_000;
const TESTS = [{ command: "npm test" }];

function write({ workspace }: Scratch, path: string, content: string | Buffer): void {
  fs.mkdirSync(dirname(join(workspace, path)), { recursive: true });
  fs.writeFileSync(join(workspace, path), content);
}

function storedBytes({ stateDir }: Scratch): number {
  const folder = join(stateDir, "checkpoints");
  const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
  return names
    .map((name) => fs.statSync(join(folder, name)))
    .reduce((sum, each) => sum + (each.isFile() ? each.size : 0), 0);
}

/** Gives `work` the two hooks of a call, in a scratch project with a resident judge. */
async function inProject(
  work: (scratch: Scratch, before: () => void, after: () => void) => Promise<Figure[]>,
) {
  const scratch = createScratch();
  try {
    const hook = await installHook(scratch);
    await hook.send("SessionStart");
    const hookOf = (event: string) => session(hook.command, scratch, TESTS, [event]);
    return await work(scratch, hookOf("PreToolUse"), hookOf("PostToolUse"));
  } finally {
    await scratch.remove();
  }
}

async function isAllSaved(scratch: Scratch): Promise<boolean> {
  const { stdout } = await runCli(scratch, ["status", "--json"], { cwd: scratch.workspace });
  const [coverage] = JSON.parse(stdout).undo ?? [];
  return coverage?.unfinished === false && coverage.gapCount === 0;
}

const repository = (files: number, atMost: number) =>
  inProject(async (scratch, before, after) => {
    checkOut(scratch, files);
    const size = `${files.toLocaleString("en")} committed files`;
    const firstMs = await time(before);
    const finished = await isAllSaved(scratch);
    after();
    for (let tries = 0; !(await isAllSaved(scratch)); tries++) {
      if (tries === 60) throw new Error(`${size} are not all covered`);
      await delay(1000);
    }
    for (const hook of [before, after]) hook();

    const stored = storedBytes(scratch);
    for (let call = 0; call < 10; call++) for (const hook of [before, after]) hook();
    const added = storedBytes(scratch) - stored;
    let edits = 0;
    const medians = await race(ROUNDS, {
      node: () => bareNode(scratch.env),
      quiet: () => [before(), after()],
      editing: () => [before(), write(scratch, pathOf(++edits * 97), `// edit ${edits}\n`), after()],
    });
    const hooks = (what: string, ms: number): Figure => ({
      what: `Both hooks of a call that ${what}, among ${size}`,
      measured: `${ms.toFixed(1)} ms; \`node -e 0\` ${medians.node.toFixed(1)} ms`,
      ratio: ms / medians.node,
      target: { atMost },
    });
    return [
      hooks("changes nothing", medians.quiet),
      hooks("edits a file", medians.editing),
      {
        what: `The first call's hook, among ${size}`,
        measured: `${firstMs.toFixed(0)} ms${finished ? "" : ", unfinished"}`,
      },
      {
        what: `What ten calls add to the history of ${size}, unchanged`,
        measured: `${added} bytes`,
        ratio: added,
        target: { atMost: 0 },
      },
    ];
  });

const firstSave = (files: number) =>
  inProject(async (scratch, before) => {
    for (let n = 0; n < files; n++) write(scratch, pathOf(n), randomBytes((100 * MB) / files));
    const copyMs = await time(() =>
      execFileSync("cp", ["-r", scratch.workspace, join(scratch.root, "copy")]),
    );
    const ms = await time(before);
    const measured = `${ms.toFixed(0)} ms${(await isAllSaved(scratch)) ? "" : ", unfinished"}; \`cp -r\` ${copyMs.toFixed(0)} ms`;
    const what = `The first save of 100 MB in ${files.toLocaleString("en")} files, to 2 s`;
    return [{ what, measured, ratio: ms / 2000, target: { atMost: 1 } }];
  });

/** What saving and comparing add to the entries that `init` writes. */
export const run: Suite = async () => [
  ...(await repository(5000, 1.5)),
  ...(await repository(100_000, 3)),
  ...(await firstSave(10)),
  ...(await firstSave(5000)),
];
