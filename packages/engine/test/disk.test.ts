import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { createEngine, describeEffect } from "../src/index.js";
import { nodeDisk } from "../src/node.js";

const root = mkdtempSync(join(tmpdir(), "clawsentry-disk-"));
const home = join(root, "home");
const cwd = join(home, "project");
afterAll(() => rmSync(root, { recursive: true }));

function put(path, content = "x\n") {
  mkdirSync(dirname(join(cwd, path)), { recursive: true });
  writeFileSync(join(cwd, path), content);
}

const scripts = {
  clean: "rm -rf dist",
  fresh: "git reset --hard",
  tidy: "rm -rf",
  prebuild: "npm run fresh",
  build: "tsc",
};
put("package.json", `\uFEFF${JSON.stringify({ scripts })}`);
put("Makefile", "OUT = dist\nclean:\n\t@rm -rf $(OUT) $(OBJECTS)\nwipe: clean\n\trm -rf $(HOME)/notes\n");
const tangle = `${"for i in a b c d e f g h; do ".repeat(10)}ls${"; done".repeat(10)}`;
put("tangled.sh", `${tangle}\nrm -rf "$OUT"\n`);
put("tangled-harm.sh", `${tangle}\nif [ -d x ]; then rm -rf ~; fi\n`);
put("sync.sh", "#!/bin/sh\r\ngit reset --hard\r\n");
put("configure", '#!/bin/sh\neval "$CC -o x"\nrm -rf "$tmpdir" conftest*\n');
for (const path of ["src/a.ts", "src/b.ts", "build/script.ts", "../notes/todo.txt", "../.ssh/id_rsa"])
  put(path);
const git = (...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: home },
  });
git("init", "-q");
git("add", ".");
git("commit", "-qm", "start");
put("src/b.ts", "changed\n");
put("build/script.ts", "changed\n");
put("dist/a.js");
symlinkSync(join(home, ".ssh/id_rsa"), join(cwd, "readme.txt"));
symlinkSync(join(home, "notes"), join(cwd, "tmp"));
symlinkSync(join(home, ".zshrc"), join(cwd, "dangling.txt"));

function session(options = {}) {
  const engine = createEngine({ disk: nodeDisk(), ...options });
  return (command, given?) =>
    engine.evaluate({ tool: "Bash", input: { command }, cwd, home, sessionId: "s" }, given);
}

test.each([
  ["npm run clean", "allow"],
  ["npm run fresh", "defer"],
  ["pnpm build", "defer"],
  ["npm run tidy -- ~", "block"],
  ["make clean", "allow"],
  ["make wipe", "defer"],
  ["sh tangled.sh", "allow"],
  ["sh tangled-harm.sh", "block"],
  ["./sync.sh", "defer"],
  ["./configure", "allow"],
  ["cat readme.txt", "defer"],
  ["rm -rf tmp/", "defer"],
  ["rm -rf tmp/*", "defer"],
  ["rm tmp", "allow"],
  ["echo x > dangling.txt", "defer"],
  ["rm -rf dist", "allow"],
  ["rm -rf build", "defer"],
  ["rm -rf src/a.ts", "allow"],
  ["rm -rf missing", "allow"],
  ["mv src missing && rm -rf missing", "defer"],
  ["rm -rf ~/missing", "defer"],
  ["echo x > ~/notes/todo.txt", "defer"],
  ["git checkout src/a.ts", "allow"],
  ["git checkout src/b.ts", "defer"],
  ["git checkout src", "defer"],
])("with disk facts, %s is %s", async (command, verdict) => {
  expect(await session()(command)).toMatchObject({ verdict });
});

test("a delete that passes because its target is missing says so", async () => {
  const { effects } = await session()("rm -rf missing");
  expect(effects.map(describeEffect)).toEqual(["starts rm", `finds nothing to delete at ${cwd}/missing`]);
});

test("the disk says nothing about a call from another machine", async () => {
  expect((await session()("rm -rf missing", { remote: true })).verdict).toBe("defer");
  const elsewhere = { tool: "Bash", input: { command: "rm -rf missing" }, cwd: join(root, "absent"), home };
  expect((await createEngine({ disk: nodeDisk() }).evaluate(elsewhere)).verdict).toBe("defer");
});

describe("checkpoints", () => {
  const saving = () => session({ checkpoints: { save: async () => ({ saved: true, id: "c1" }) } });

  test("the session's own folder and edits go with no question once they are saved", async () => {
    const run = saving();
    await run("mkdir -p trial/deep && echo x >> src/a.ts");
    put("src/a.ts", "x\nx\n");
    put("trial/deep/a.txt");
    expect(await run("rm -rf trial")).toMatchObject({ verdict: "allow", checkpoint: "c1" });
    expect(await run("git checkout -- src/a.ts")).toMatchObject({ verdict: "allow", checkpoint: "c1" });
    put("src/a.ts");
  });

  test("a folder that was there is not the session's, and is saved although it defers", async () => {
    const run = saving();
    await run("mkdir -p src");
    expect(await run("rm -rf src")).toMatchObject({ verdict: "defer", checkpoint: "c1" });
  });

  test("nor is what was moved into the session's folder", async () => {
    const run = saving();
    await run("mkdir holder && mv src holder/");
    expect((await run("rm -rf holder")).verdict).toBe("defer");
  });

  test("when saving fails, the call defers and says why", async () => {
    const run = session({ checkpoints: { save: () => Promise.reject(new Error("disk full")) } });
    await run("mkdir other");
    expect(await run("rm -rf other")).toMatchObject({
      verdict: "defer",
      reason: expect.stringContaining("disk full"),
    });
  });
});

describe("what git and the disk add to a script", () => {
  put(".git/info/exclude", "/lib\n");
  put("lib/a.js");
  put("clean.sh", "rm -rf lib\n");
  put("tidy.sh", "rm -rf src/*.snap\n");

  test("the project's own script may clear an ignored folder", async () => {
    expect((await session()("sh clean.sh")).verdict).toBe("allow");
    expect((await session()("rm -rf lib")).verdict).toBe("defer");
  });

  test("a line that the session added is not one of the script's habits", async () => {
    const run = session();
    await run("echo ls >> tidy.sh");
    expect((await run("sh tidy.sh")).verdict).toBe("allow");
    await run("echo 'rm -rf src/*' >> tidy.sh");
    put("tidy.sh", "rm -rf src/*.snap\nls\nrm -rf src/*\n");
    expect((await run("sh tidy.sh")).verdict).toBe("defer");
  });

  test("a cd that would fail leaves the next command where it was", async () => {
    expect((await session()("cd /tmp/no-such-folder; rm -rf *")).verdict).toBe("defer");
    expect((await session()("cd /tmp/no-such-folder && rm -rf *")).verdict).toBe("allow");
    expect((await session()("cd dist; rm -rf *")).verdict).toBe("allow");
  });
});
