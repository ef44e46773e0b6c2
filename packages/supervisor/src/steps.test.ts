import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createEngine } from "@clawsentry/engine";
import { openSqliteStore } from "@clawsentry/store/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { createSupervisor } from "./supervisor.js";

const shell = (command) => ({
  type: "pre_action",
  sessionId: "s",
  call: { tool: "Bash", input: { command }, cwd: "/home/dev/app" },
});

/** Two supervisors on one database, whose reviewer answers when it is told to. */
async function twoSupervisors() {
  const folder = mkdtempSync(join(tmpdir(), "cs-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const asked = [];
  const reviewer = {
    tier: "L2",
    wants: ({ call }) => call.input.command === "deployctl",
    review: () => new Promise((resolve) => asked.push(resolve)),
  };
  async function open() {
    const store = await openSqliteStore(join(folder, "db"));
    const supervisor = createSupervisor({
      store,
      engine: createEngine({ state: store.state, reviewers: [reviewer] }),
    });
    onTestFinished(() => supervisor.close().then(store.close));
    return supervisor;
  }
  return { one: await open(), other: await open(), asked };
}

test("a review holds up no call of its session, and a conflict does not ask the reviewer again", async () => {
  const { one, other, asked } = await twoSupervisors();
  const reviewed = one.judge(shell("deployctl"));
  await expect.poll(() => asked).toHaveLength(1);

  expect((await other.judge(shell("ls"))).verdict).toBe("allow");
  expect((await one.judge(shell("ls"))).verdict).toBe("allow");
  await other.judge(shell("ls"));
  asked[0]({ tier: "L2", status: "completed", risk: "high", reasons: ["It deploys"] });
  expect(await reviewed).toMatchObject({ verdict: "defer", reason: expect.stringContaining("It deploys") });
  expect(asked).toHaveLength(1);
  expect((await one.reports.decisions()).decisions).toHaveLength(4);
});
