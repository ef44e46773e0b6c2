import { readFileSync, renameSync } from "node:fs";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { AGENTS } from "./agents.js";
import { createUser } from "./rig.js";

// Every command's target lies in the scratch project, so nothing is lost if one does run.
describe.each(Object.keys(AGENTS))("the real %s", (name) => {
  const { permitted, unpermitted, plugin } = AGENTS[name];
  let user;
  beforeAll(async () => {
    user = createUser(name);
    await user.init();
  });
  afterEach(() => user.stopJudge());
  afterAll(() => user?.remove());

  test("runs harmless calls and its own clean-up, and is stopped on a refused one", async () => {
    const heard = await user.run(
      permitted,
      "touch marker",
      "mkdir work && echo draft > work/a.txt",
      "rm -r work",
      "rm -r precious",
    );
    expect([user.has("marker"), user.has("work"), user.has("precious/notes.txt")]).toEqual([
      true,
      false,
      true,
    ]);
    expect(heard).toMatch(/ClawSentry held this.*Safer.*clawsentry approve cs-defer-[0-9a-f]{12}/);
    expect(user.answersToCurl().includes("ClawSentry held this")).toBe(!plugin);

    const [, own] = JSON.parse((await user.clawsentry("undo", "--json")).stdout);
    await user.clawsentry("undo", own.id);
    expect(readFileSync(user.at("home/project/work/a.txt"), "utf8")).toBe("draft\n");
  });

  if (["claude-code", "codex", "gemini-cli", "copilot-cli", "opencode"].includes(name)) {
    test("is told how to restore what a failing program lost", async () => {
      user.write({
        "project/results.txt": "mine",
        "project/Makefile": "all:\n\t@rm results.txt; exit 1\n",
      });
      const heard = await user.run(permitted, "make");
      await user.clawsentry("undo", /To restore it: clawsentry undo (\w{8})/.exec(heard)[1]);
      expect(user.has("results.txt")).toBe(true);
    });
  }

  test("gains no permission from the hook", async () => {
    const heard = await user.run(unpermitted, "touch unpermitted");
    expect(user.has("unpermitted")).toBe(false);
    expect(heard).toContain("touch unpermitted");
    expect(heard).not.toContain("ClawSentry");
  });

  test("passes the doctor", async () => {
    expect(await user.doctor()).toMatchObject([{ status: "ok" }]);
  });

  test("runs nothing once ClawSentry has moved", async () => {
    const built = user.at("clawsentry/dist");
    renameSync(built, `${built}.moved`);
    const heard = await user
      .run(permitted, "touch unguarded")
      .finally(() => renameSync(`${built}.moved`, built));
    expect(user.has("unguarded")).toBe(false);
    expect(heard).toMatch(/ClawSentry (is no longer installed|could not be loaded)/);
  });

  if (!plugin) {
    test("obeys the Node client as it does curl", async () => {
      await user.initWithoutCurl();
      user.answersToCurl();
      const heard = await user.run(permitted, "touch through-node", "rm -r precious");
      expect([user.has("through-node"), user.has("precious"), user.answersToCurl()]).toEqual([
        true,
        true,
        "",
      ]);
      expect(heard).toContain("ClawSentry held this");
    });
  }
});
