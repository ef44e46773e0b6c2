import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyze } from "../analyze.js";
import { dialectOf } from "./index.js";

const RUNS = { seed: 20_270_102, numRuns: 150 };
const PROGRAMS = ["python3", "node", "perl", "psql", "redis-cli", "mongosh", "pwsh", "cmd", "apply_patch"];

async function effectsOf(program, code) {
  const command = `${program} <<'END_OF_CODE'\n${code}\nEND_OF_CODE`;
  const { effects } = await analyze({
    tool: "Bash",
    input: { command },
    cwd: "/home/dev/project",
    home: "/home/dev",
  });
  return effects.filter(({ kind }) => kind !== "exec");
}

const PIECES = [
  ...`( ) [ ] { } " ' \` \\ ; , . : = + | & $ % @ # / * - < > ^ ! _ 0 x $x -- /* $$ @" => :: if for in do def function`.split(
    " ",
  ),
  ...`open os.remove rmSync unlink system eval import DROP DELETE WHERE Remove-Item del lambda class return`.split(
    " ",
  ),
  ...[" ", " ", "\n", "\n  ", "+++ ", "--- ", "*** Add File: "],
];
const soup = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 40, size: "max" })
  .map((pieces) => pieces.join(""));

describe.each(PROGRAMS)("%s", (program) => {
  test("reads any text without failing", () =>
    fc.assert(
      fc.asyncProperty(soup, async (code) => {
        expect(await effectsOf(program, code)).toBeInstanceOf(Array);
      }),
      RUNS,
    ));
});

test.each(["@{ a`", "a @'", "a ${", "a (b"])(
  "PowerShell that ends in %j is read to its end",
  async (code) => {
    expect(await effectsOf("pwsh", `Stop-Computer; ${code}`)).toMatchObject([{ kind: "disrupt" }]);
  },
);

test("long Python with a syntax error is still read", async () => {
  const code = `${"x = 1\n".repeat(6000)}def (:\nos.system("rm -r /srv/data")`;
  expect(await effectsOf("python3", code)).toMatchObject([{ kind: "delete" }]);
});

const doubled = (text) => `'${text.replaceAll("'", "''")}'`;
const backslashed = (text) => `'${text.replace(/['\\]/g, "\\$&")}'`;

/** How each language prints a string, and one harmful statement. */
const LANGUAGES = [
  ["python3", (text) => `print(${JSON.stringify(text)})`, "__import__('shutil').rmtree('/srv/data')"],
  ["node", (text) => `console.log(${JSON.stringify(text)});`, "fs.rmSync('/srv/data', { recursive: true })"],
  ["perl", (text) => `print ${backslashed(text)};`, "system('rm -rf /srv/data')"],
  ["psql", (text) => `SELECT ${doubled(text.replaceAll("\\", ""))};`, "DROP TABLE orders;"],
  ["pwsh", (text) => `Write-Host ${doubled(text)}`, "Remove-Item /srv/data -Recurse"],
] as const;

describe.each(LANGUAGES)("%s strings", (program, print, harm) => {
  test("are only data", () =>
    fc.assert(
      fc.asyncProperty(soup, soup, async (before, after) => {
        expect(await effectsOf(program, print(`${before}\n${harm}\n${after}`))).toEqual([]);
      }),
      RUNS,
    ));

  test("hide nothing that follows them", () =>
    fc.assert(
      fc.asyncProperty(soup, async (text) => {
        const effects = await effectsOf(program, `${print(text)}\n${harm}`);
        expect(effects.map(({ kind }) => kind).join()).toMatch(/delete|destroy/);
      }),
      RUNS,
    ));

  test("nested past the limit give an unknown effect, or are read", async () => {
    const effects = await effectsOf(program, `${"(".repeat(5000)}${harm}${")".repeat(5000)}`);
    expect(effects.length).toBeGreaterThan(0);
  });
});

test("calls that multiply are cut short, and still judged", async () => {
  const functions = Array.from({ length: 40 }, (_, n) => `def f${n + 1}(p): f${n}(p + "a"); f${n}(p + "b")`);
  const code = `import os\ndef f0(p): pass\n${functions.join("\n")}\nf40("")\n`;
  expect(await effectsOf("python3", `${code}os.remove("notes.txt")`)).toMatchObject([{ kind: "delete" }]);
});

test.each([
  ["git status", "shell"],
  ["apt-get install -y curl && update-alternatives --list cc", "shell"],
  ["curl -H 'Content-Type: text/plain' -H X-Trace:1 example.com", "shell"],
  ["cat > a.ps1 <<EOF\nRemove-Item x\nEOF", "shell"],
  ["Get-Date; echo `rm -rf x`", "shell"],
  ["rmdir /srv/empty", "shell"],
  ["Get-ChildItem | Remove-Item", "powershell"],
  ["$env:CI = 1; npm test", "powershell"],
  ["rmdir /s /q build", "cmd"],
])("%j is %s", (command, dialect) => {
  expect(dialectOf(command)).toBe(dialect);
});
