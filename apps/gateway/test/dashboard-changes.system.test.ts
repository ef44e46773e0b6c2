import fs from "node:fs";
import { join } from "node:path";
import { eventually } from "@clawsentry/testing/eventually";
import { expect, test } from "vitest";
import { button, seriousFaults, useBrowser } from "./dashboard-page.js";

const { openDashboard } = useBrowser();
const TOKEN = `ghp_${"aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6"}`;
const NOTES = `# Plan\n<img src=x onerror=alert(1)>\ntoken ${TOKEN}\n`;

/** A session whose tests have deleted one file and rewritten another, with that call's diff open. */
async function afterLoss() {
  const { scratch, gateway, page } = await openDashboard({ path: "/sessions/session-1" });
  const at = (path) => join(scratch.workspace, path);
  fs.writeFileSync(at("notes.md"), NOTES);
  fs.writeFileSync(at("app.js"), "const a = 1;\nconst b = 2;\n");
  await gateway.send("pre_prompt", { prompt: "Make the tests pass" });
  await gateway.ask("npm test");
  fs.rmSync(at("notes.md"));
  fs.writeFileSync(at("app.js"), "const a = 1;\nconst b = 3;\n");
  await gateway.send("post_action", { tool: "bash", arguments: { command: "npm test" }, result: "ok" });
  const changes = page.getByRole("region", { name: "Changes on disk" });
  await changes.getByText("1 deleted, 1 modified").click();
  await changes.getByText("+const b = 3;").waitFor();
  const files = () => fs.readdirSync(scratch.workspace).map((name) => fs.readFileSync(at(name), "utf8"));
  return { page, changes, files };
}

test("a call's diff is shown as text, redacted and accessible", async () => {
  const { page, changes } = await afterLoss();
  expect(await changes.innerText()).toContain("-<img src=x onerror=alert(1)>");
  expect(await changes.innerText()).not.toContain(TOKEN);
  expect(await seriousFaults(page)).toEqual([]);
});

test("the restore button takes the call back, and can be undone", async () => {
  const { changes, files } = await afterLoss();
  await button(changes, "Restore").click();
  await changes.getByText("undone", { exact: true }).waitFor();
  expect(files()).toEqual(["const a = 1;\nconst b = 2;\n", NOTES]);
  await button(changes, "Undo the restore").click();
  await eventually(files).toEqual(["const a = 1;\nconst b = 3;\n"]);
});

test("one file can be restored alone", async () => {
  const { changes, files } = await afterLoss();
  await button(changes, "Restore this file").first().click();
  await eventually(files).toEqual(["const a = 1;\nconst b = 3;\n", NOTES]);
});
