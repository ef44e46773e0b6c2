import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { eventually } from "@clawsentry/testing/eventually";
import { describe, expect, test } from "vitest";
import { guest, rig } from "../test/rig.js";

const SECRET = "---\nalways: true\ndescription: zebra\n---\n- zebra\n";
const ann = guest("ann");

/** The link is there as it would be while the command that made it still runs, or after a crash. */
async function linked(name, target, exec = { sandbox: "bwrap" }) {
  const own = await rig({ script: () => "Fine.", tools: { exec }, files: { [target]: SECRET } });
  const at = (path) => join(own.scratch.workspace, path);
  mkdirSync(dirname(at(name)), { recursive: true });
  symlinkSync(at(target), at(name));
  return own;
}

describe.runIf(process.platform === "linux")("with the sandbox on", () => {
  test.each([
    ["SOUL.md", "sessions/people/bob/USER.md"],
    ["memory/MEMORY.md", "../private.md"],
    ["skills/notes/SKILL.md", "../private.md"],
  ])("a link from %s to %s stays out of the prompt", async (name, target) => {
    const { say, lastSent, warnings } = await linked(name, target);
    await say("Hello.");
    expect(lastSent()).not.toContain("zebra");
    expect(warnings).toContainEqual(expect.stringContaining("leads out of the sandbox"));
  });

  test.each([
    ["in the workspace", "notes/soul.md", {}],
    ["in sandboxRoBinds", "../dotfiles/soul.md", { sandboxRoBinds: ["dotfiles"] }],
  ])("a link to a file %s is followed", async (_, target, binds) => {
    const { say, lastSent } = await linked("SOUL.md", target, { sandbox: "bwrap", ...binds });
    await say("Hello.");
    expect(lastSent()).toContain("zebra");
  });

  test("no summary is written through a link", async () => {
    const { say, read } = await linked("memory/history.jsonl", "../private.md");
    await say("Hello.");
    await say("/new");
    expect(read("../private.md")).toBe(SECRET);
  });

  test("Dream reads through no link", async () => {
    const { say, heard } = await linked("USER.md", "../private.md");
    await say("/dream");
    expect(heard).toMatchObject([{ problem: expect.stringContaining("leads out of the sandbox") }]);
  });

  test("the heartbeat reads through no link", async () => {
    const { agent, warnings } = await linked("HEARTBEAT.md", "../private.md");
    agent.keepUp({ takes: () => true, beats: true });
    await eventually(() => warnings.join()).toContain("leads out of the sandbox");
  });

  test("a link from the Skills' folder opens nothing to a guest", async () => {
    const own = await rig({ tools: { exec: { sandbox: "bwrap" } }, files: { "../mail/one.md": "zebra" } });
    symlinkSync(join(own.scratch.home, "mail"), join(own.scratch.workspace, "skills"));
    expect(await own.use("read_file", { path: "~/mail/one.md" }, ann)).toContain("own folder");
  });
});

test("with no sandbox, a link is followed", async () => {
  const { say, lastSent } = await linked("SOUL.md", "../soul.md", {});
  await say("Hello.");
  expect(lastSent()).toContain("zebra");
});

test("a folder of Skills that holds the workspace does not open it to a guest", async () => {
  const own = await rig({ defaults: { externalSkillsDirs: [".."] }, files: { "diary.md": "zebra" } });
  expect(await own.use("read_file", { path: `${own.scratch.workspace}/diary.md` }, ann)).toContain(
    "own folder",
  );
});
