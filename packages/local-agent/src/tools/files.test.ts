import { chmodSync, existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { owner, PROVIDER_KEY, rig } from "../../test/rig.js";

test("reads a page at a time, and lists", async () => {
  const { use } = await rig({ files: { "a/notes.txt": "\ufeffone\r\ntwo\r\nthree\r\n", "b.bin": "\0" } });
  expect(await use("read_file", { path: "a/notes.txt", limit: 2 })).toBe(
    "1\tone\n2\ttwo\n(3 lines in all. Go on with offset 3.)",
  );
  expect(await use("read_file", { path: "~/project/a/notes.txt", offset: 3 })).toBe("3\tthree");
  expect(await use("read_file", { path: "b.bin" })).toContain("not UTF-8 text");
  expect(await use("read_file", { path: "a" })).toContain("is not a file");
  expect(await use("list_dir", {})).toBe("a/\nb.bin\nsessions/");
});

test("an edit keeps the mark, line ends, mode and link of a file, and takes its text literally", async () => {
  const { use, read, scratch } = await rig({ files: { "run.sh": "\ufeffone\r\ntwo\r\none\r\n" } });
  chmodSync(join(scratch.workspace, "run.sh"), 0o755);
  symlinkSync("run.sh", join(scratch.workspace, "link"));
  expect(await use("edit_file", { path: "link", old_text: "one", new_text: "x" })).toContain(
    "occurs 2 times",
  );
  expect(await use("edit_file", { path: "link", old_text: "four", new_text: "x" })).toContain(
    "not in the file",
  );
  await use("edit_file", { path: "link", old_text: "one\ntwo", new_text: "$&\n2" });
  expect(read("run.sh")).toBe("\ufeff$&\r\n2\r\none\r\n");
  expect(statSync(join(scratch.workspace, "run.sh")).mode & 0o777).toBe(0o755);
  await use("write_file", { path: "new/deep/file.md", content: "héllo" });
  expect(read("new/deep/file.md")).toBe("héllo");
});

test("grep finds lines, leaves out hidden files, hides keys, and gives up on a runaway pattern", async () => {
  const key = `ghp_${"aB3".repeat(12)}`;
  const files = {
    "a.md": "Dragon\nimp",
    "d/b.txt": `dragon ${key}`,
    ".hidden": "dragon",
    "slow.txt": `${"a".repeat(60)}!`,
  };
  const { use } = await rig({ files });
  expect(await use("grep", { pattern: "dragon", case_insensitive: true })).toBe(
    "a.md:1: Dragon\nd/b.txt:1: dragon [REDACTED]",
  );
  expect(await use("grep", { pattern: "ragon", glob: "*.md" })).toBe("a.md:1: Dragon");
  expect(await use("grep", { pattern: "a", max_results: 1 })).toBe(
    "a.md:1: Dragon\n(There are more matches.)",
  );
  expect(await use("grep", { pattern: "(" })).toContain("Invalid regular expression");
  expect(await use("grep", { pattern: "^(a+)+$" })).toContain("takes too long");
});

test("other conversations, the config and read-only Skills are closed to every tool", async () => {
  const { use, say, model, scratch, configFile } = await rig({
    defaults: { externalSkillsDirs: ["project/vendor"] },
    files: { "vendor/dice/SKILL.md": "Roll." },
  });
  model.push("Noted.");
  await say("My diary says zebra.");
  const ann = { ...owner, chatId: "other", sessionKey: "cli:other" };
  const session = `sessions/${readdirSync(join(scratch.workspace, "sessions"))[0]}`;
  symlinkSync(session, join(scratch.workspace, "shortcut"));
  for (const path of [session, "shortcut"])
    expect(await use("read_file", { path }, ann)).toContain("other conversations");
  expect(await use("exec", { command: "cat sessions/*" }, ann)).toContain("other conversations");
  expect(await use("message", { content: "", media: [session] }, ann)).toContain("other conversations");
  expect(await use("grep", { pattern: "diary says" }, ann)).toBe("No matches.");
  expect(await use("read_file", { path: configFile })).toContain("keys and settings");
  expect(await use("list_dir", { path: "~/kit/data" })).toContain("campaigns' own data");
  expect(await use("exec", { command: "grep -rh apiKey ~" })).not.toContain(PROVIDER_KEY);
  expect(await use("read_file", { path: "vendor/dice/SKILL.md" })).toBe("1\tRoll.");
  expect(await use("write_file", { path: "vendor/dice/SKILL.md", content: "" })).toContain("read-only");
});

test("restrictToWorkspace holds through links, dots and the shell", async () => {
  const { use, scratch } = await rig({ tools: { restrictToWorkspace: true } });
  symlinkSync("../made.txt", join(scratch.workspace, "dangling"));
  for (const [name, input] of [
    ["write_file", { path: "dangling", content: "x" }],
    ["write_file", { path: "../project/../made.txt", content: "x" }],
    ["list_dir", { path: "~" }],
    ["exec", { command: "echo x > ../made.txt" }],
    ["exec", { command: "echo x > made.txt", working_dir: ".." }],
  ]) {
    expect(await use(name, input)).toContain("outside the workspace");
  }
  expect(existsSync(join(scratch.home, "made.txt"))).toBe(false);
  expect(await use("exec", { command: "echo x > made.txt 2>/dev/null" })).toBe("Exit code: 0");
});

test("an argument that the tool would ignore, and the guard might not, is refused", async () => {
  const { use, records } = await rig();
  expect(await use("exec", { command: "echo marker", workdir: "build" })).toContain("Invalid call to exec");
  expect(await records()).toEqual([]);
});
