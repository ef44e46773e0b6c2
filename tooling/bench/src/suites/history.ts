import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { createCheckpoints } from "@clawsentry/checkpoints";
import { builtFile, createScratch, installHook, runCli, type Scratch } from "@clawsentry/testing";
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

/** What a user does with a project of 1,000 files, once calls have changed it this many times. */
async function usesOf(scratch: Scratch, length: number) {
  const { workspace, stateDir, env } = scratch;
  checkOut(scratch, 1000);
  const history = createCheckpoints({ directory: join(stateDir, "checkpoints") });
  scratch.onRemove(history.close);
  let edits = 0;
  async function edit(): Promise<string> {
    const subject = `npm run fix -- ${++edits}`;
    const request = {
      call: { tool: "Bash", input: { command: subject }, cwd: workspace },
      workspace,
      subject,
    };
    await history.save({ ...request, effects: [] });
    write(scratch, pathOf((edits * 97) % 1000), `// edit ${edits}\n`);
    const id = (await history.compare(request))?.checkpoint;
    if (!id) throw new Error(`Edit ${edits} left no checkpoint`);
    return id;
  }
  const ids: string[] = [];
  while (ids.length < length) ids.push(await edit());
  const undo = (...args: string[]) =>
    execFileSync(process.execPath, [builtFile("clawsentry.js"), "undo", ...args], { env, cwd: workspace });
  return {
    "`undo`, the list": () => undo(),
    "`undo show`": () => undo("show", ids[0] as string),
    Pruning: () => history.prune(),
    "A restore": () => undo(ids.pop() as string),
    "Saving and comparing an edit": edit,
  };
}

async function longHistory(): Promise<Figure[]> {
  const scratches = [createScratch(), createScratch()] as const;
  try {
    const [short, long] = [await usesOf(scratches[0], 50), await usesOf(scratches[1], 500)];
    const figures: Figure[] = [];
    for (const use of Object.keys(short) as (keyof typeof short)[]) {
      const ms = await race(9, { short: short[use], long: long[use] });
      figures.push({
        what: `${use}, with 500 checkpoints, to 50`,
        measured: `${ms.long.toFixed(1)} ms; ${ms.short.toFixed(1)} ms`,
        ratio: ms.long / ms.short,
        // Only pruning has to read all that each checkpoint holds.
        target: { atMost: use === "Pruning" ? 10 : 2 },
      });
    }
    return figures;
  } finally {
    await Promise.all(scratches.map((scratch) => scratch.remove()));
  }
}

/** What saving and comparing add to the entries that `init` writes. */
export const run: Suite = async () => [
  ...(await repository(5000, 1.5)),
  ...(await repository(100_000, 3)),
  ...(await firstSave(10)),
  ...(await firstSave(5000)),
  ...(await longHistory()),
];
