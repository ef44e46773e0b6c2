import { expect, test, vi } from "vitest";
import { createEngine } from "../src/index.js";
import { nodeDisk } from "../src/node.js";
import { judge } from "./judge.js";

// These limits count work. With the clock stopped, a busy machine cannot reach the time limit first.
vi.useFakeTimers({ toFake: ["Date"] });

const nest = (open, close, depth) => `${open.repeat(depth)}ls${close.repeat(depth)}`;

test.each([
  ["10 MB of text", `echo ${"a".repeat(10_000_000)}`, /longer than/],
  ["substitutions 5,000 deep", nest("echo $(", ")", 5000), /nests|syntax/],
  ["subshells 5,000 deep", nest("( ", " )", 5000), /nests|syntax/],
  [
    "a large text deep inside substitutions",
    `${"echo $(".repeat(250)}${"a ".repeat(200_000)}${")".repeat(250)}`,
    /nests|work/,
  ],
  ["wrappers 5,000 deep", `${"sudo ".repeat(5000)}ls`, /nests|work/],
  ["a script that runs itself", "echo 'sh x.sh; sh x.sh' > x.sh; sh x.sh", /nests|work/],
  ["a value that doubles", `a=x; ${"a=$a$a; ".repeat(60)}`, /more work/],
  ["a file that doubles", `echo x > f; ${"cat f f > f2; cat f2 f2 > f; ".repeat(40)}`, /more work/],
  [
    "a folder that doubles",
    `echo a > d/a; ${Array.from({ length: 40 }, (_, n) => `cp -r d d/${n}`).join("; ")}`,
    /more work/,
  ],
  ["process substitutions that fill the limit", `cat ${"<(".repeat(250_000)}`, /nests/],
  ["a path of 100,000 names", `cat ${"a/".repeat(100_000)}b`, /path is longer/],
  ["hundreds of the longest paths", `cat ${`${"*a".repeat(2000)} `.repeat(120)}`, /more work/],
  [
    "trimming that multiplies",
    `a=${"a".repeat(250)}; p='*${"a".repeat(120)}b'; ${": ${a##$p}; ".repeat(20_000)}`,
    /more work/,
  ],
  ["Python calls 3,000 deep", `python3 -c 'import os; os.remove(${nest("f(", ")", 3000)})'`, /nests/],
  ["Python that never closes its calls", `python3 -c 'import os; os.remove${"(os.".repeat(8000)}'`, /nests/],
  ["here-documents that fill one line", `cat ${"<<a ".repeat(130_000)}`, /more work/],
  ["braces that multiply", `echo ${"{a,b}".repeat(40)}`, /braces|more work/],
  [
    "loops that multiply",
    `${"for i in a b c d e f g h; do ".repeat(10)}ls${"; done".repeat(10)}`,
    /more work/,
  ],
])("%s is deferred, and the limit is named", async (_name, command, reason) => {
  expect(await judge(command)).toMatchObject({
    verdict: "defer",
    rules: ["unreadable"],
    reason: expect.stringMatching(reason),
  });
});

test("a long script under the limits is judged to its last line", async () => {
  const { verdict, effects } = await judge(`${"grep -n TODO src/main.ts\n".repeat(15_000)}rm -rf ~`);
  expect(verdict).toBe("block");
  expect(effects).toHaveLength(101);
});

test("a batch nested 5,000 deep is deferred", async () => {
  let input = { invocations: [] };
  for (let depth = 0; depth < 5000; depth++) input = { invocations: [{ tool: "batch", args: input }] };
  expect((await judge(["batch", input])).verdict).not.toBe("allow");
});

test("words that were hidden as a passphrase cannot get a remembered script through", async () => {
  const engine = createEngine();
  const call = (tool, input) => engine.evaluate({ tool, input, cwd: "/home/dev/project", sessionId: "s" });
  const content = `env "'" 'A PASSWORD='x terraform destroy''`;
  await call("Write", { file_path: "run.sh", content });
  expect((await call("Bash", { command: "sh run.sh" })).verdict).toBe("defer");
});

test("a working directory too long to exist makes nothing scratch", async () => {
  const call = { tool: "Bash", input: { command: "rm -rf dist" }, cwd: "/home/dev/app".repeat(100_000) };
  expect((await createEngine().evaluate(call)).verdict).toBe("block");
});

test("the disk never opens a file that claims to be empty", () => {
  expect(nodeDisk().text("/proc/self/status", 100_000) ?? "").toBe("");
});

test("a program with very many options and operands is judged whole", async () => {
  const { rules } = await judge(`cp ${"-nnnnnnnnnnnnnnnnnnnnnnnn a ".repeat(18_000)}dist/; rm -rf ~`);
  expect(rules).not.toContain("unreadable");
  expect(rules).not.toEqual([]);
});

test("a folder that is moved into itself again and again is judged to the end", async () => {
  expect((await judge(`mv ${"upload a ".repeat(3500)}; rm -rf ~`)).verdict).toBe("block");
});

test("a read into very many variables is judged to the end", async () => {
  expect((await judge(`ls | read ${"f ".repeat(100_000)}; rm -rf ~`)).verdict).toBe("block");
});

test("many appends to one file in one command are judged to the end", async () => {
  const { rules } = await judge(`echo x ${">> notes.txt ".repeat(1000)}; git status`);
  expect(rules).toEqual([]);
});

test("the effects of one long script share one copy of its text", async () => {
  const { effects } = await judge(`psql shop <<'END'\n${"DROP TABLE a; DROP TABLE b;\n".repeat(50)}END`);
  const copies = effects.filter(({ kind }) => kind === "destroy").map(({ cause }) => cause.code);
  expect(new Set(copies).size).toBe(1);
});
