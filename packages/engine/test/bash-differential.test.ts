import { execFileSync, spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { analyze, matchesPattern } from "@clawsentry/effects";
import { afterAll, expect, test } from "vitest";
import { nodeDisk } from "../src/node.js";
import { COMMAND, scriptGenerator } from "./random-scripts.js";

// A long run: SHELL_SCRIPTS=20000 npm test -- bash-differential
const SCRIPTS = Number(process.env.SHELL_SCRIPTS ?? 300);
const SEED = Number(process.env.SHELL_SEED ?? 1);
const BATCH = 500;

const root = realpathSync(mkdtempSync(join(tmpdir(), "clawsentry-bash-")));
const home = join(root, "home");
const cwd = join(home, "project");
afterAll(() => rmSync(root, { recursive: true }));

for (const path of [
  "src/a/x",
  "src/b.txt",
  "build/x",
  "lib/x",
  "a.txt",
  "c.txt",
  "list",
  "../../bin/.keep",
]) {
  mkdirSync(dirname(join(cwd, path)), { recursive: true });
  writeFileSync(join(cwd, path), "lib\nsrc docs\n");
}
const [bash, major] = execFileSync("bash", ["-c", 'echo "$BASH"; echo "$BASH_VERSINFO"'], {
  encoding: "utf8",
}).split("\n");
symlinkSync(bash, join(root, "bin/bash"));

/** The recorder prints which call of it this is, its folder and each argument to descriptor 9. Line breaks are escaped, so that each record is one write. */
const DRIVER = String.raw`
${COMMAND}() { local argument folder="$(pwd -P)"; for argument in "${"$"}{@:2}"; do printf '%s\0' "$NUMBER $1" "$folder" "${"$"}{argument//$'\n'/$'\1'}" >&9; done; return 0; }
export -f ${COMMAND}
export NUMBER=0 FUNCNEST=12
while IFS= read -rd '' -u 8 SCRIPT; do
  echo docs >note
  (ulimit -t 2; eval "$SCRIPT") </dev/null >/dev/null 2>&1 8<&-
  NUMBER=$((NUMBER + 1))
done 8<"$1" 9>"$2"`;

/** The paths that each script handed to the recorder, each with the mark of its call. */
function runInBash(scripts) {
  const [input, output] = [join(root, "scripts"), join(root, "recorded")];
  writeFileSync(input, scripts.map((script) => `${script}\0`).join(""));
  const env = { PATH: join(root, "bin"), HOME: home };
  expect(
    spawnSync(bash, ["--norc", "-c", DRIVER, "bash", input, output], { cwd, env, stdio: "ignore" }).status,
  ).toBe(0);
  const fields = readFileSync(output, "utf8").split("\0");
  const paths = scripts.map(() => []);
  for (let at = 0; at + 2 < fields.length; at += 3) {
    const [number, mark] = fields[at].split(" ");
    if (fields[at + 2] !== "")
      paths[number]?.push({
        mark,
        path: posix.resolve(fields[at + 1], fields[at + 2].replaceAll("\x01", "\n")),
      });
  }
  return paths;
}

/** Each call's first argument marks it, so that an unknown at one call cannot cover for another. */
function withMarks(script) {
  let calls = 0;
  return script.replaceAll(COMMAND, () => `${COMMAND} /call/${calls++}`);
}

function deletesByMark(effects) {
  const deletes = new Map();
  let mark;
  for (const effect of effects.filter(({ kind }) => kind === "delete")) {
    if (effect.target.startsWith("/call/")) mark = effect.target;
    else deletes.set(mark, (deletes.get(mark) ?? new Set()).add(effect));
  }
  return deletes;
}

function covers(effect, path) {
  const deleted = effect.path.path;
  if (!effect.path.pattern) return `${path}/`.startsWith(deleted === "/" ? "/" : `${deleted}/`);
  const pattern = deleted.replace(/\s*…[\s…]*/g, "*");
  return (
    path === deleted ||
    matchesPattern(pattern, path) ||
    // An unknown name may be empty.
    matchesPattern(deleted.replace(/\/\s*…[\s…]*(?=\/)/g, "*"), path) ||
    matchesPattern(`${pattern}/*`, path) ||
    matchesPattern(pattern, `${path}/`)
  );
}

// The scripts use what bash 5 has.
test.skipIf(Number(major) < 5)(
  "every path that bash passes to a command is covered by an effect or an unknown",
  async () => {
    const next = scriptGenerator(SEED);
    const disk = { ...nodeDisk(), gitStatus: () => undefined };
    const misses = [];
    let exact = 0;
    let total = 0;
    for (let done = 0; done < SCRIPTS; done += BATCH) {
      const scripts = Array.from({ length: Math.min(BATCH, SCRIPTS - done) }, () => withMarks(next()));
      for (const [at, paths] of runInBash(scripts).entries()) {
        const command = scripts[at].replaceAll(COMMAND, "rm -rf --");
        const { effects } = await analyze({ tool: "Bash", input: { command }, cwd, home }, { disk });
        total += paths.length;
        if (effects.some(({ kind }) => kind === "unknown" || kind === "run")) continue;
        const deletes = deletesByMark(effects);
        for (const { mark, path } of paths) {
          const found = [...(deletes.get(mark) ?? [])];
          if (found.some((effect) => effect.path.path === path)) exact++;
          else if (!found.some((effect) => effect.path.zone === "unknown" || covers(effect, path))) {
            misses.push(`${scripts[at]}\n# ${mark} got ${JSON.stringify(path.replace(cwd, "."))}`);
            break;
          }
        }
      }
    }
    if (process.env.SHELL_SCRIPTS)
      console.log(`${SCRIPTS} scripts, ${total} paths, ${exact} known exactly, ${misses.length} missed`);
    const shortest = misses.sort((a, b) => a.length - b.length).slice(0, 12);
    expect(shortest.length, shortest.join("\n\n")).toBe(0);
    // Calling everything unknown would pass too.
    expect(exact).toBeGreaterThan(total / 2);
  },
  60_000 + SCRIPTS * 100,
);
